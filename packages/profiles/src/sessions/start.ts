import { randomBytes } from "node:crypto";
import type { Adapter } from "@fleet/adapters";
import { copiesOnPath, type FleetPaths } from "@fleet/system";
import type { Launch } from "../launch/plan.js";
import { notOnPath } from "../launch/start.js";
import { addWorktree, type PlannedWorktree } from "../worktrees/add.js";
import { removeIfSafe } from "../worktrees/remove.js";

export interface StartContext {
  paths: FleetPaths;
  adapters: readonly Adapter[];
  env: NodeJS.ProcessEnv;
  /** Takes the place of a profile's key in a dry run. */
  standInKey?: string;
}

/** A new or a resumed session, ready to be started. Nothing has been made yet. */
export interface Start {
  launch: Launch;
  /** The selector that its session will have. */
  id: string;
  /** Its agent will say which session it has without waiting for the user. */
  reportsAtOnce: boolean;
  worktree?: PlannedWorktree;
  /** Sentences that the user must see. */
  notes: string[];
}

export const newLaunchId = (): string => `task-${randomBytes(3).toString("hex")}`;

/** Set by fleet for the program that is calling, which may itself be an agent. */
const CALLERS_VARIABLES = /^FLEET_(SESSION_ID|RUN_ID|MODEL_NAME|MODEL_TOOL)$/;

/** The caller's environment, less what would make the new session a part of the caller's. */
export const ownEnvironment = ({ env, adapters }: StartContext): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(env).filter(
      ([name]) => !CALLERS_VARIABLES.test(name) && !adapters.some(({ opening }) => opening?.ownVariables?.test(name)),
    ),
  );

export const withVariables = (launch: Launch, set: Record<string, string>): Launch => ({
  ...launch,
  env: { ...launch.env, ...set },
  set: { ...launch.set, ...set },
});

/** Makes the worktree, if there is one, and has `run` start the agent. If that throws, the worktree goes again. */
export async function carryOut<T>({ launch, id, worktree }: Start, run: (launch: Launch) => Promise<T>): Promise<T> {
  if (copiesOnPath(launch.program, launch.env).length === 0) throw notOnPath(launch);
  const named = withVariables(launch, { FLEET_LAUNCH_ID: id });
  if (!worktree) return run(named);
  const { made, cwd } = await addWorktree(launch.paths, worktree);
  try {
    return await run({ ...named, cwd, env: { ...named.env, PWD: cwd } });
  } catch (error) {
    // The agent may have written something before it failed.
    await Promise.allSettled([removeIfSafe(launch.paths, made, { withBranch: worktree.isNewBranch })]);
    throw error;
  }
}
