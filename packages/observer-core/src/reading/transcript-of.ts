import { realpathSync } from "node:fs";
import type { Adapter, Place } from "@fleet/adapters";
import { openTranscript, type Transcript } from "@fleet/conversations";
import type { SessionRecord } from "@fleet/state";
import { unlessUnavailable } from "@fleet/system";

const real = (path: string): string | undefined =>
  path.includes("\0") ? undefined : unlessUnavailable(() => realpathSync(path));

/**
 * The transcript that a session's events have named. Anything can write to fleet.sock, so a path from there counts only
 * if it is in the agent's own folder.
 */
export function namedTranscript(session: SessionRecord, adapter: Adapter, place: Place): string | undefined {
  const path = session.transcriptPath ?? undefined;
  if (!path || !session.isTranscriptReported) return path;
  const folder = adapter.folder && real(adapter.folder(place));
  return folder && real(path)?.startsWith(`${folder}/`) ? path : undefined;
}

/** A session's transcript, or a sentence on why there is none. */
export function transcriptOf(
  session: SessionRecord,
  adapter: Adapter | undefined,
  place: Place,
  subagent?: string,
): Transcript | string {
  if (session.host !== null) return "It was reported over HTTP, so fleet can't read its transcript.";
  if (!adapter?.conversation) return `fleet knows of no transcript that ${adapter?.label ?? session.tool} keeps.`;
  // Only a session that fleet has seen on this machine has variables of its own.
  const env = session.hooked || session.process ? session.env : place.env;
  const transcriptPath = namedTranscript(session, adapter, place);
  const owner = { home: place.home, env, sessionId: session.sessionId, transcriptPath, subagent };
  return openTranscript(adapter, owner) ?? `${subagent ? "That subagent's" : "Its"} transcript can't be found.`;
}
