import { strictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Scratch } from "../support/scratch.js";

/** The clock starts after the fork of this large process, which would otherwise flatter every ratio. */
export async function timeNode({ root, env }: Scratch, args: string[]) {
  const gate = 'echo >&2; read -r go; exec "$@"';
  const child = spawn("/bin/sh", ["-c", gate, "sh", process.execPath, ...args], { cwd: root, env });
  const ended = Promise.all([once(child, "close"), text(child.stdout)]);
  await once(child.stderr, "data");
  const startedAt = performance.now();
  child.stdin.end("\n");
  const [[code], output] = await ended;
  strictEqual(code, 0);
  return { elapsed: performance.now() - startedAt, output };
}
