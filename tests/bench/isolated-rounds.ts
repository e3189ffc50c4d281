import { strictEqual } from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { installAgents, installNodes } from "../real/support/installed-agents.js";
import { runIsolated } from "../real/support/isolation.js";
import type { Scratch } from "../support/scratch.js";

/** Runs a script of this folder, which starts real agents, with loopback as its only network. Returns what it wrote. */
export async function isolatedRounds(scratch: Scratch, name: string) {
  await Promise.all([installAgents(), installNodes()]);
  const script = fileURLToPath(new URL(name, import.meta.url));
  strictEqual(runIsolated(process.execPath, [...process.execArgv, script, scratch.path("rounds.json")]), 0);
  return JSON.parse(scratch.read("rounds.json"));
}
