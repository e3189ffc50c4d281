import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../support/until.js";
import { shell, shellWithApproval } from "./model/steps.js";
import { isAlive } from "./processes.js";

// It also ends once its folder is removed, because some agents leave an interrupted command running.
const script = (path: string) => `#!/bin/sh
echo $$ >'${path}.started'
while [ -e '${path}' ] && [ ! -e '${path}.open' ]; do sleep 0.1; done
`;

/** A long command, which runs until the test opens the gate. Agents ask about files outside `project`. */
export function createGate(project: string, name = "long-job") {
  const path = join(project, name);
  writeFileSync(path, script(path), { mode: 0o755, flag: "wx" });
  return {
    step: shell(`sh ${name}`),
    stepWithApproval: shellWithApproval(`./${name}`),
    started: () => until(`${name} to start`, () => existsSync(`${path}.started`), 45_000),
    isRunning: () => isAlive(Number(readFileSync(`${path}.started`, "utf8"))),
    open: () => writeFileSync(`${path}.open`, ""),
  };
}
