import { statSync } from "node:fs";
import { join } from "node:path";
import { isResuming } from "@fleet/adapters/internal";
import type { Connection } from "@fleet/observer-core/client";
import { FleetError, type Session } from "@fleet/protocol";
import { hasEnded, type SessionSetting } from "@fleet/protocol/internal";
import { acquireLock, lockFolderFor, pidExists, systemProcesses, unlessUnavailable } from "@fleet/system";
import { type Agent, agentNamed, type Choice, findChoice, planChoice } from "../launch/choice.js";
import { readModels } from "../store/file.js";
import { withPermissionPrompts } from "./permission-prompts.js";
import { newLaunchId, ownEnvironment, type Start, type StartContext, withVariables } from "./start.js";

/** A past session may have to be looked for in the agents' files. */
export const FIND_DEADLINE_MS = 60_000;

export interface ResumeOptions {
  fork?: boolean;
  /** @default the folder that it had */
  cwd?: string;
  /** An agent or a profile. @default the profile that it had */
  with?: string;
  args?: readonly string[];
  yolo?: boolean;
}

export class FolderGone extends FleetError {
  constructor({ name, cwd }: Session) {
    super(cwd ? `The folder of ${name} is gone: ${cwd}.` : `fleet doesn't know the folder of ${name}.`, {
      hint: "Choose another with --cwd.",
    });
  }
}

function argumentsFor(agent: Agent | undefined, { name, tool, sessionId }: Session, fork = false): string[] {
  // A session may have been reported under any id, and one that starts with a dash would be an option.
  if (!/^(?!pid-\d+$)\w[\w.-]*$/.test(sessionId))
    throw new FleetError(`${name} never told fleet an id by which it could be resumed.`, {
      hint: "Look for it in `fleet history`.",
    });
  const args = agent?.opening?.[fork ? "fork" : "resume"]?.(sessionId);
  if (args) return args;
  throw new FleetError(`fleet knows no way to ${fork ? "fork" : "resume"} a session of ${agent?.label ?? tool}.`, {
    hint: fork ? "Resume it without --fork." : "Start the agent yourself.",
    exitCode: 2,
  });
}

function choiceFor({ paths, adapters }: StartContext, agent: Agent, session: Session, wanted?: string): Choice {
  const name = wanted ?? session.profile;
  if (name === null) return { agent };
  if (!wanted && !readModels(paths).profiles.some((profile) => profile.name === name))
    throw new FleetError(`${session.name} ran with the profile "${name}", which is gone or faulty.`, {
      hint: `Name another with --with, or use your own login with \`--with ${agent.name}\`.`,
    });
  const choice = findChoice(paths, adapters, name);
  if (choice.agent === agent) return choice;
  throw new FleetError(`"${name}" is not for ${agent.label}.`, { hint: "Name another with --with.", exitCode: 2 });
}

/** How to start a session again in its folder, with its account and its profile. */
export async function planResume(
  context: StartContext,
  session: Session,
  setting: SessionSetting,
  options: ResumeOptions,
): Promise<Start> {
  const { fork, yolo, args: given = [] } = options;
  const found = agentNamed(context.adapters, session.tool);
  const resuming = argumentsFor(found, session, fork);
  const agent = found as Agent;
  const cwd = options.cwd ?? session.cwd;
  if (cwd === null || !(options.cwd || unlessUnavailable(() => statSync(cwd).isDirectory())))
    throw new FolderGone(session);

  const chosen = choiceFor(context, agent, session, options.with).profile;
  const { profile, flags, note } = yolo
    ? { profile: chosen, flags: [] }
    : withPermissionPrompts(agent, chosen, setting, given);
  const args = [...resuming, ...flags, ...given];
  const { account } = setting;
  // The caller's shell may name another account's folder.
  const own = ownEnvironment(context);
  const others = (agent.variables ?? []).filter((name) => own[name]?.includes("/") && !(name in account));
  const env = { ...Object.fromEntries(Object.entries(own).filter(([name]) => !others.includes(name))), ...account };
  const launch = await planChoice(profile ? { profile } : { agent }, { ...context, env, cwd, args, yolo });
  return {
    launch: {
      ...withVariables(launch, account),
      unset: [...launch.unset, ...others.filter((name) => !(name in launch.set))],
    },
    id: fork ? newLaunchId() : session.id,
    reportsAtOnce: Boolean(agent.silence?.reportsAtStart),
    notes: note ? [note] : [],
  };
}

/** The row of the process that has this session open, if one has. */
export async function liveRowOf(
  { adapters }: StartContext,
  connection: Connection,
  session: Session,
): Promise<Session | undefined> {
  const agent = agentNamed(adapters, session.tool);
  const isUnreported = ({ tool, pid, host, id }: Session): boolean =>
    agent?.name === tool &&
    host === null &&
    id.includes(":pid-") &&
    isResuming(agent, systemProcesses.read(pid ?? 0)?.argv ?? [], session.sessionId);
  // The observer learns of an exit a moment late.
  const isRunning = ({ pid, host }: Session): boolean => pid === null || host !== null || pidExists(pid);
  const rows = await connection.call("list", {});
  return rows.find((row) => !hasEnded(row) && isRunning(row) && (row.id === session.id || isUnreported(row)));
}

/** Keeps a second caller from resuming a session before the first one's agent has a row. */
export async function whileResuming<T>({ paths }: StartContext, session: Session, work: () => Promise<T>): Promise<T> {
  const lock = await acquireLock(lockFolderFor(join(paths.locks, "resumes"), session.id), "command", () => false);
  if ("release" in lock) return work().finally(lock.release);
  throw new FleetError(`${session.name} is already being resumed.`, { hint: "It will be on the list in a moment." });
}
