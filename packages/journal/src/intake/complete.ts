import type { Adapter, TranscriptSource } from "@fleet/adapters";
import type { EventInput, FleetEvent, JournalEntry } from "@fleet/protocol";
import { commitOf, findCheckout, jsonLines, type Project, readRange, unlessUnavailable } from "@fleet/system";

/** An event that is ready for the journal. */
export type Report = FleetEvent & Pick<JournalEntry, "tool" | "session_id" | "timestamp"> & { id?: string | null };

const TRANSCRIPT_TAIL_BYTES = 512 * 1024;
const LONGEST_PATH = 4096;

/** The branch is looked up where a row's name could matter, not on every tool call. */
export function addProject(event: FleetEvent, lookUp: (cwd: string) => Project): void {
  const isToolEvent = event.event === "PreToolUse" || event.event === "PostToolUse" || event.event === "ToolsSettled";
  const { cwd } = event;
  if (cwd && !isToolEvent && cwd.length <= LONGEST_PATH && !cwd.includes("\0")) Object.assign(event, lookUp(cwd));
  // A session may begin with either event. Its changes are later compared with this commit.
  const checkout =
    event.checkout &&
    (event.event === "SessionStart" || event.event === "UserPromptSubmit") &&
    findCheckout(event.checkout);
  if (checkout) event.commit = commitOf(checkout);
}

const lastLines = (path: string | null): unknown[] => [
  ...jsonLines((path && unlessUnavailable(() => readRange(path, -TRANSCRIPT_TAIL_BYTES))) || Buffer.alloc(0)),
];

/** Notes that a reviewer gets a permission request first, which its hook doesn't say. */
export function completeRequest(request: Report, { evidence }: Adapter): void {
  const transcript = evidence?.transcript;
  if (request.request_kind !== "permission" || !transcript?.hasReviewer) return;
  const settings = lastLines(request.transcript_path).flatMap((line) => transcript.hasReviewer?.(line) ?? []);
  if (settings.at(-1)) request.reviewed = true;
}

/** The main agent's transcript events up to the time of the hook. The file may already hold a later turn. */
function saidBefore({ transcript_path: path, timestamp }: Report, transcript: TranscriptSource): EventInput[] {
  return lastLines(path)
    .flatMap((line) => transcript.read(line))
    .filter((said) => !said.agent_id && (said.timestamp ?? 0) <= timestamp);
}

/** Adds what some agents' hooks leave out of a turn's end: that it failed, or its last message. */
export function completeStop(event: Report, { evidence }: Adapter): void {
  const transcript = evidence?.transcript;
  if (event.event !== "Stop" || !transcript) return;
  const last = transcript.revealsFailures ? saidBefore(event, transcript).at(-1) : undefined;
  if (last?.event === "StopFailure") {
    Object.assign(event, { event: last.event, reason: last.reason ?? null, message: last.message ?? null });
  } else if (event.last_assistant_message === null && transcript.lastMessageLag) {
    const said = saidBefore(event, transcript).findLast((each) => typeof each.last_assistant_message === "string");
    // An empty one marks the start of a turn.
    event.last_assistant_message = said?.last_assistant_message || null;
    if (event.last_assistant_message && said?.timestamp) event.message_at = said.timestamp;
  }
}
