import { hasFlag } from "@fleet/adapters/helpers";
import { FleetError } from "@fleet/protocol";
import { choiceNames, findChoice, planChoice } from "../launch/choice.js";
import { planWorktree } from "../worktrees/add.js";
import { recentChoices } from "./recent.js";
import { newLaunchId, ownEnvironment, type Start, type StartContext } from "./start.js";

/** Linux takes no argument of over 128 kB. */
const LONGEST_PROMPT_BYTES = 100_000;

export interface NewTask {
  /** An agent or a profile. @default the one that was started last */
  agent?: string;
  prompt?: string;
  cwd: string;
  /** The branch of a new worktree. */
  worktree?: string;
  args?: readonly string[];
  yolo?: boolean;
}

function checkPrompt(prompt: string): void {
  const fault = prompt.includes("\0")
    ? "has a NUL character"
    : Buffer.byteLength(prompt) > LONGEST_PROMPT_BYTES && "is over 100 kB";
  if (fault)
    throw new FleetError(`The prompt ${fault}, so it can't be an argument.`, {
      hint: "Save it in a file, and name that file in the prompt.",
      exitCode: 2,
    });
}

export function usualAgent({ paths, adapters, env }: StartContext): string | undefined {
  const names = choiceNames(paths, adapters, env);
  return names.find((name) => name === recentChoices(paths).agent) ?? names[0];
}

export async function planNewTask(context: StartContext, task: NewTask): Promise<Start> {
  const { paths, adapters } = context;
  const { cwd, yolo, args: given = [] } = task;
  const prompt = task.prompt?.trim() ? task.prompt : "";
  checkPrompt(prompt);
  const name = task.agent ?? usualAgent(context);
  if (name === undefined)
    throw new FleetError("No agent is on the PATH.", {
      hint: "Install one, or add its folder to the PATH.",
      exitCode: 127,
    });
  const choice = findChoice(paths, adapters, name);
  const opening = choice.agent?.opening;
  if (prompt && choice.agent && !opening)
    throw new FleetError(`fleet doesn't know how to give ${choice.agent.label} a first prompt.`, {
      hint: "Leave the prompt out, or give the agent's own arguments after `--`.",
      exitCode: 2,
    });
  const args = [...given, ...((prompt && opening?.withPrompt(prompt)) || [])];
  const launch = await planChoice(choice, { ...context, env: ownEnvironment(context), cwd, args, yolo });
  const isYoloByProfile = !yolo && choice.profile && hasFlag(launch.args, ...(opening?.yoloFlags ?? []));
  return {
    launch,
    id: newLaunchId(),
    reportsAtOnce: Boolean(prompt || launch.adapter.silence?.reportsAtStart),
    worktree: task.worktree === undefined ? undefined : await planWorktree(paths, launch.cwd, task.worktree),
    notes: isYoloByProfile ? [`Profile "${name}" turns the permission prompts off.`] : [],
  };
}
