// Records the sessions of `fleet demo` from the real agents.
// Usage: pnpm exec tsx tests/real/demo/record.ts
import { writeFileSync } from "node:fs";
import { installAgents, installNode24 } from "../support/installed-agents.js";
import { runIsolated } from "../support/isolation.js";
import { AT_REST } from "./at-rest.js";
import { cut } from "./cut.js";
import { NEEDING_YOU } from "./needing-you.js";
import { perform } from "./perform.js";
import { WORKING } from "./working.js";

const FILE = new URL("../../../apps/fleet/src/commands/demo/recordings/sessions.json", import.meta.url);

if (process.argv.includes("--isolated")) {
  const sessions = [];
  for (const scene of [...NEEDING_YOU, ...WORKING, ...AT_REST]) {
    try {
      sessions.push(cut(scene, await perform(scene)));
      console.error(`Recorded ${scene.name}`);
    } catch (error) {
      console.error(`Could not record ${scene.name}: ${error}`);
      process.exitCode = 1;
    }
  }
  if (!process.exitCode) writeFileSync(FILE, `[\n${sessions.join(",\n")}\n]\n`);
} else {
  await Promise.all([installAgents(), installNode24()]);
  process.exitCode = runIsolated(process.execPath, [...process.execArgv, process.argv[1], "--isolated"]);
}
