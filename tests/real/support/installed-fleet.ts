import { cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { CLI, run } from "../../support/cli.js";
import { stopObserverAtEnd } from "../../support/observer.js";
import { bash, decisionOf } from "../../support/requests.js";
import type { Scratch } from "../../support/scratch.js";
import type { standIn } from "../../support/stand-in.js";
import { runInTerminal } from "../../support/terminal.js";
import { until } from "../../support/until.js";
import { FIRST_RELEASE } from "./first-release.js";

const PACKAGES = { old: FIRST_RELEASE.cli, new: resolve(CLI, "../../..") };

export type InstalledFleet = ReturnType<typeof installFleet>;

/** Installs one version as the scratch home's `fleet`. Like npm, an upgrade deletes the files of the one before. */
export function installFleet(scratch: Scratch, version: keyof typeof PACKAGES) {
  const folder = join(scratch.root, "package");
  const program = join(folder, "dist/bin/fleet.js");
  function put(source: string) {
    if (!existsSync(source)) throw new Error(`${source} is missing. \`npm run test:real\` builds it.`);
    rmSync(folder, { recursive: true, force: true });
    for (const name of ["package.json", "dist"]) cpSync(join(source, name), join(folder, name), { recursive: true });
  }
  put(PACKAGES[version]);
  scratch.program("fleet", `exec node '${program}' "$@"`);
  stopObserverAtEnd(scratch);

  const attempt = (...args: string[]) => run(scratch, process.execPath, [program, ...args]);
  async function ok(...args: string[]) {
    const { code, stdout, stderr } = await attempt(...args);
    if (code !== 0) throw new Error(`fleet ${args.join(" ")} exited with ${code}: ${stderr}`);
    return stdout;
  }
  return {
    attempt,
    ok,
    json: async (...args: string[]) => JSON.parse(await ok(...args, "--json")),
    dashboard: () => runInTerminal(scratch, [process.execPath, program], { columns: 140 }),
    upgrade: () => put(PACKAGES.new),
  };
}

/** Has an agent ask to run a command, and resolves once `fleet` can answer that. `decision` settles when its hook ends. */
export async function askThrough(fleet: InstalledFleet, agent: ReturnType<typeof standIn>, command: string, tries = 5) {
  const call = { ...bash(command), tool_use_id: `${command} ${tries}` };
  await agent.hook("PreToolUse", call);
  const decision = agent.hook("PermissionRequest", bash(command)).then(decisionOf);
  const finish = () => agent.hook("PostToolUse", call);
  let hasEnded = false;
  Promise.allSettled([decision]).then(() => (hasEnded = true));
  const isHeld = ({ summary, answerable }) => answerable && summary.includes(command);
  const held = await until(
    "the hook to be held or end",
    async () => hasEnded || (await fleet.json("ls")).flatMap(({ requests }) => requests).find(isHeld),
  );
  if (!hasEnded) return { id: held.id as string, decision, finish };
  // A hook of 0.1.0 gives up if its observer takes over 250 ms to respond, as it may on a busy machine.
  if (tries === 1) throw new Error(`No observer holds the hook that asks for ${command}.`);
  await finish();
  return askThrough(fleet, agent, command, tries - 1);
}
