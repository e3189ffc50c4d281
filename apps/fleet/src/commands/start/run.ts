import { workingFolder } from "@fleet/observer-core/internal";
import {
  describeLaunch,
  MASK,
  type NewTask,
  planNewTask,
  type ResumeOptions,
  runHere,
  type Start,
  Starter,
} from "@fleet/profiles";
import { printable } from "@fleet/protocol";
import { shellWord } from "@fleet/system";
import { detachedTmux, type Opener, openerHere } from "@fleet/terminals/internal";
import { canAsk } from "../../shared/confirm.js";
import { startContext } from "../../shared/context.js";
import { checkEnabled, isEnabled, withObserver } from "../../shared/control.js";
import { wrongUsage } from "../../shared/options.js";
import { tell } from "../../shared/pick-profile.js";
import { jumpFromHere } from "../jump/run.js";

interface Placing {
  here?: boolean;
  detached?: boolean;
  "dry-run"?: boolean;
}

/** Undefined for this terminal. */
function chooseOpener({ here, detached }: Placing): Opener | undefined {
  if (here && detached) throw wrongUsage("Give either --here or --detached.");
  const opener = here ? undefined : detached ? detachedTmux : openerHere();
  if (opener && !detached && canAsk() && !isEnabled())
    return void tell("It runs here. For a tab of its own, run `fleet config set control.enabled true`.");
  if (opener) checkEnabled();
  return opener;
}

async function describe({ launch, worktree, notes }: Start): Promise<void> {
  const making = worktree
    ? [`# first makes a worktree of ${shellWord(launch.cwd)}, on the branch ${shellWord(worktree.branch)}`]
    : [];
  console.log(printable([...making, ...describeLaunch({ ...launch, cwd: worktree?.path ?? launch.cwd })].join("\n")));
  for (const note of notes) tell(note);
}

const runnerFor =
  (starter: Starter, placing: Placing, release: () => void) =>
  async (start: Start): Promise<void> => {
    if (placing["dry-run"]) return describe(start);
    const opener = chooseOpener(placing);
    if (opener) {
      const { id, cwd, message, notes } = await starter.inTab(opener)(start);
      for (const line of [message, ...(start.worktree ? [`Its worktree is ${cwd}.`] : []), ...notes]) tell(line);
      return console.log(printable(id));
    }
    release();
    for (const note of start.notes) tell(note);
    await (await import("../run/offer-hooks.js")).offerHooks(start.launch);
    process.exitCode = await runHere(start);
  };

export async function startNewTask(task: NewTask, placing: Placing): Promise<void> {
  if (placing["dry-run"]) return describe(await planNewTask(startContext(MASK), task));
  await withObserver((connection) => {
    const starter = new Starter(startContext(), connection);
    return starter.start(task, runnerFor(starter, placing, connection.close));
  });
}

export function resumeSession(selector: string, options: ResumeOptions, placing: Placing): Promise<void> {
  return withObserver(async (connection) => {
    const starter = new Starter(startContext(placing["dry-run"] ? MASK : undefined), connection);
    const session = await starter.find(selector, workingFolder());
    const outcome = await starter.resume(session, options, runnerFor(starter, placing, connection.close));
    if (!("alive" in outcome)) return;
    tell(`${outcome.alive.name} is still running.`);
    if (!placing["dry-run"]) await jumpFromHere(outcome.alive.id);
  });
}
