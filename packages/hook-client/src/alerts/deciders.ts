import { homedir } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import type { Adapter } from "@fleet/adapters";
import { otherHooksRun } from "@fleet/journal";
import type { SessionRecord } from "@fleet/state";
import { askProcesses, systemProcesses } from "@fleet/system";
import { notWaitingSince } from "../agent-status.js";

const LOOK_MS = 200;
/** Another tool's hook may wait for the user, as fleet's does. */
const HOOKS_DECIDE_MS = 10_000;
const REVIEWER_DECIDES_MS = 30_000;
/** A request is dated by its client, which a busy machine takes this long to start. */
export const CLIENT_STARTS_MS = 900;
/** The evidence of an approval takes this long to show. */
const APPROVAL_SHOWS_MS = 1200;

/**
 * Waits while the user's own hooks, or the agent's reviewer, may decide a request before it reaches the user. `current`
 * gives the session as it is now. Returns whether there was anything to wait for.
 */
export async function waitForDeciders(current: () => SessionRecord | undefined, key: string): Promise<boolean> {
  async function isUndecided(): Promise<boolean> {
    const session = current();
    const request = session?.requests.find(({ firstId }) => firstId === key);
    if (!session || request?.kind !== "permission") return false;
    const age = Date.now() - request.since;
    if (request.isReviewed) return age >= 0 && age < REVIEWER_DECIDES_MS;
    if (age >= HOOKS_DECIDE_MS) return false;
    return askProcesses(systemProcesses, 0, (processes) =>
      otherHooksRun(processes, session.hookParent, request.since, CLIENT_STARTS_MS),
    );
  }
  if (!(await isUndecided())) return false;
  do await pause(LOOK_MS);
  while (await isUndecided());
  await pause(APPROVAL_SHOWS_MS);
  return true;
}

/**
 * Whether a permission was decided before a client could look, as on a busy machine, where the user's hook may end before
 * the client has started. The agent's status then shows no dialog, and goes on showing none.
 */
export async function wasDecidedUnseen(adapter: Adapter, session: SessionRecord, key: string): Promise<boolean> {
  const request = session.requests.find(({ firstId }) => firstId === key);
  const { process, env } = session;
  if (!process || request?.kind !== "permission" || request.agentId !== null) return false;
  const showsNoDialog = (): boolean => notWaitingSince(adapter, process.pid, { home: homedir(), env }) !== undefined;
  if (!showsNoDialog()) return false;
  await pause(APPROVAL_SHOWS_MS);
  return showsNoDialog();
}
