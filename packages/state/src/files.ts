// Which of this machine's files belong to a session. fleet serves those, so a mere report must not choose them.

import { isAbsolute, join } from "node:path";
import type { JournalEntry } from "@fleet/protocol";
import { isTurnOpen, type SessionRecord, type Step } from "./record.js";

const MOST_TOUCHED = 500;

const isReport = ({ via }: JournalEntry): boolean => via === null || ["socket", "session-file", "http"].includes(via);

export const noteTranscript: Step = (session, entry) => {
  const isOverruled = isReport(entry) && session.transcriptPath !== null && !session.isTranscriptReported;
  if (entry.transcript_path === null || isOverruled) return;
  session.transcriptPath = entry.transcript_path;
  session.isTranscriptReported = isReport(entry);
};

/** For an event in the session's own project. The session follows its agent into another worktree. */
export const noteCheckout: Step = (session, entry) => {
  const { checkout, commit } = entry;
  if (checkout === undefined || isReport(entry)) return;
  const known = session.workplace ?? { checkout, commit: null, isLate: false, beganDirty: null };
  const start = known.commit === null &&
    commit !== undefined && { commit, isLate: session.turnCount > 0 && !session.inferred };
  if (start || session.workplace?.checkout !== checkout) session.workplace = { ...known, checkout, ...start };
};

export const noteChanges: Step = (session, { changes, began_dirty: beganDirty }) => {
  if (changes && !isTurnOpen(session)) session.changes = changes;
  if (beganDirty !== undefined) session.workplace &&= { ...session.workplace, beganDirty };
};

export const pathsOf = ({ paths = [], cwd, detail }: JournalEntry): string[] =>
  paths.map((path) => (isAbsolute(path) ? path : join(detail?.cwd ?? cwd ?? "", path)));

export function noteTouched(session: SessionRecord, paths: readonly string[]): void {
  if (paths.length > 0) session.touched = [...new Set([...session.touched, ...paths])].slice(-MOST_TOUCHED);
}
