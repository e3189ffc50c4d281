// From Enter to the agent's process: in the dashboard's form, and in a shell.
import { execFileSync } from "node:child_process";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createTmux } from "../real/support/tmux.js";
import { CLI } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { againstNode, type Measurement, median, timed } from "./measurement.js";
import { timeNode } from "./time-node.js";

const ROUNDS = 9;
const TARGET = 3;

export default (async (scratch) => {
  const fifo = join(scratch.root, "started");
  execFileSync("mkfifo", [fifo]);
  scratch.program("claude", `[ "$1" = --version ] || echo >'${fifo}'`);
  const git = createRepository(scratch, "shop", { a: "" });
  await fleetOk(scratch, ["hooks", "install", "--yes"]);
  await fleetOk(scratch, ["config", "set", "control.enabled", "true", "--yes"]);
  await startObserver(scratch);
  const tmux = createTmux(scratch);
  const [dashboard, shell] = [1, 2].map(() => tmux.openPane({ cwd: scratch.path("shop") }));
  dashboard.run([process.execPath, CLI]);

  /** The clock starts once tmux has passed the key on. */
  async function fromEnter(pane: typeof shell) {
    const started = text(createReadStream(fifo));
    pane.press("Enter");
    return timed(() => started);
  }
  async function inForm(branch: string) {
    await dashboard.pressUntil("c", "the form", () => dashboard.shows("New task"));
    dashboard.type(`\t\t${branch}\tFix it`);
    await dashboard.waitFor("Fix it");
    const time = await fromEnter(dashboard);
    await dashboard.waitFor("Started");
    return time;
  }
  async function inShell(round: number) {
    shell.type(`clear; '${process.execPath}' '${CLI}' new claude 'Fix it'; echo over-$((${round}))`);
    const time = await fromEnter(shell);
    await shell.waitFor(`over-${round}`);
    return time;
  }

  await dashboard.waitFor("new task");
  const samples = { bare: [], git: [], form: [], worktree: [], command: [] };
  for (let round = 0; round < ROUNDS; round++) {
    samples.bare.push((await timeNode(scratch, ["-e", "0"])).elapsed);
    samples.git.push(await timed(() => git("worktree", "add", "-q", `../plain-${round}`)));
    samples.form.push(await inForm(""));
    samples.worktree.push(await inForm(`branch-${round}`));
    samples.command.push(await inShell(round));
  }
  const bare = median(samples.bare);
  return Object.entries({
    "Enter in the form to the agent's process": median(samples.form),
    "The same with a worktree, less git's own time": median(samples.worktree) - median(samples.git),
    "fleet new to the agent's process": median(samples.command),
  }).map(([what, time]) => ({
    what,
    figure: againstNode(time, bare),
    target: `< ${TARGET}×`,
    met: time < TARGET * bare,
  }));
}) satisfies Measurement;
