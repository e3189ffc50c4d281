import type { JournalEntry, RequestDetail } from "@fleet/protocol";
import type { PendingRequest, RunningCall, SessionRecord } from "./record.js";

/** A request that matches no call is paired with the latest. Only a surer match may supply the request's detail. */
function isSurelyAbout(session: SessionRecord, entry: JournalEntry, call: RunningCall): boolean {
  if (entry.tool_name === null || call.summary === entry.summary) return true;
  if (entry.tool_use_id !== null) return entry.tool_use_id === call.id;
  return call.name === entry.tool_name && session.running.filter(({ name }) => name === call.name).length === 1;
}

function combined(own: RequestDetail | null, ofCall: RequestDetail | null | undefined): RequestDetail | null {
  if (!own || !ofCall) return own ?? ofCall ?? null;
  const given = Object.entries(own).filter(([, value]) => value !== null && value !== undefined);
  const texts = own.text && !ofCall.text?.includes(own.text) ? [own.text, ofCall.text] : [ofCall.text];
  return { ...ofCall, ...Object.fromEntries(given), text: texts.filter(Boolean).join("\n") || null };
}

/** What a request is about. Where its own event leaves something out, the event of its call may have it. */
export function subjectOf(
  session: SessionRecord,
  entry: JournalEntry,
  call: RunningCall | undefined,
): Pick<PendingRequest, "detail" | "cwd" | "via"> {
  const detail = combined(entry.detail, call && isSurelyAbout(session, entry, call) ? call.detail : null);
  return { detail, cwd: detail?.cwd ?? entry.cwd, via: entry.via };
}
