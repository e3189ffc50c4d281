import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Adapter } from "@fleet/adapters";
import { foldJournal, observerLock, type Report, reportOn, StopCheck, Tail, tailJournal } from "@fleet/journal";
import { foldIn, isTurnOpen, type SessionRecord } from "@fleet/state";
import { acquireLock, type FleetPaths, lockFolderFor, lockOwner, pidExists, systemProcesses } from "@fleet/system";

const LOOK_MS = 250;
/** An agent may begin its transcript only after the first prompt's hook. */
const TRANSCRIPT_BEGINS_MS = 2000;
const UNREPORTED_ENDS = ["StopFailure", "Interrupt"];

/** Whether its turn may end with no hook that would wake a client. */
function mayEndUnheard(adapter: Adapter, session: SessionRecord | undefined): session is SessionRecord {
  if (!session || session.end || !isTurnOpen(session) || !pidExists(session.hookParent ?? 0)) return false;
  const { transcriptPath, isStopUnconfirmed, turnEdgeAt } = session;
  if (isStopUnconfirmed) return true;
  if (!adapter.evidence?.transcript?.isOnlySignOfFailure || transcriptPath === null) return false;
  return Date.now() - turnEdgeAt < TRANSCRIPT_BEGINS_MS || existsSync(transcriptPath);
}

/** The evidence that ends a session's turn. None if a hook has ended it, or an observer has taken over. */
async function waitForEnd(
  paths: FleetPaths,
  adapter: Adapter,
  { id, transcriptPath }: SessionRecord,
): Promise<Report[]> {
  const news = tailJournal(paths);
  const folded = foldJournal(paths);
  const source = adapter.evidence?.transcript;
  const tail = source?.isOnlySignOfFailure && transcriptPath ? new Tail(transcriptPath) : undefined;
  let stop: { at: number; check: StopCheck } | undefined;
  for (; existsSync(paths.launcher) && !lockOwner(observerLock(paths)); await pause(LOOK_MS)) {
    for (const entry of news()) if (entry.seq > folded.seq) foldIn(folded, entry);
    const session = folded.records.get(id);
    if (!mayEndUnheard(adapter, session)) break;
    const events = tail?.read().flatMap((line) => source?.read(line) ?? []) ?? [];
    const end = events.findLast(
      ({ event, agent_id, timestamp }) =>
        UNREPORTED_ENDS.includes(event) && !agent_id && (timestamp ?? 0) >= session.lastWorkAt,
    );
    if (end) return [reportOn(session, "transcript", end)];
    if (!session.isStopUnconfirmed) continue;
    const { turnEdgeAt: stoppedAt, env } = session;
    if (stop?.at !== stoppedAt)
      stop = {
        at: stoppedAt,
        check: new StopCheck(adapter, systemProcesses, { ...session, place: { home: homedir(), env }, stoppedAt }),
      };
    if (stop.check.timeLeft() === 0) return [reportOn(session, "process", { event: "StopConfirmed" })];
  }
  return [];
}

/** With no observer, stays until a turn that may end with no hook has ended. Only one client does so for a session. */
export async function followTurn(
  paths: FleetPaths,
  adapter: Adapter,
  session: SessionRecord,
  record: (evidence: Report[]) => Promise<void>,
): Promise<void> {
  if (!mayEndUnheard(adapter, session)) return;
  const folder = lockFolderFor(join(paths.locks, "turns"), session.id);
  // The client that follows the turn before this one may be about to leave.
  const giveUpAt = performance.now() + LOOK_MS;
  const lock = await acquireLock(folder, "client", () => performance.now() < giveUpAt);
  if (!("release" in lock)) return;
  const evidence = await waitForEnd(paths, adapter, session).finally(lock.release);
  if (evidence.length > 0) await record(evidence);
}
