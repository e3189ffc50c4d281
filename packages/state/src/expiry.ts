import type { SessionRecord } from "./record.js";

const OFFLINE_LISTED_MS = 30 * 60_000;
export const SILENT_LISTED_MS = 3 * 3_600_000;

/** A session whose process lives never expires. */
export function isExpired(session: SessionRecord, now: number): boolean {
  // Only the remote observer removes a mirrored session, however long that observer is unreachable.
  if (session.mirror && session.end?.cause !== "replaced") return false;
  if (session.state === "offline") return now - session.since > OFFLINE_LISTED_MS;
  return (session.process === null || session.end !== null) && now - session.updatedAt > SILENT_LISTED_MS;
}
