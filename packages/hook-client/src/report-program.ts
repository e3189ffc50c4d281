import { spawnSync } from "node:child_process";
import type { ProgramReport } from "@fleet/adapters/internal";
import { ANY_PROGRAM } from "@fleet/protocol/internal";

let lastTime = 0;

/** Reports for a program that is no agent. Each report has a later time than the last, so that their order holds. */
export function reportProgram(script: string, pid: number, report: ProgramReport): void {
  lastTime = Math.max(Date.now(), lastTime + 1);
  const input = JSON.stringify({ ...report, timestamp: lastTime });
  spawnSync("/bin/sh", [script, ANY_PROGRAM, "", String(pid)], { input, stdio: ["pipe", "ignore", "ignore"] });
}
