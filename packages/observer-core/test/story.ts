import { JournalEntry } from "@fleet/protocol";
import { expect } from "vitest";
import { newNeeds, type OpenNeed } from "../../state/src/needs.js";
import { SessionStore } from "../src/store/session-store.js";

export type Event = Partial<JournalEntry> & { event: string };

const named =
  (event: string) =>
  (fields: Partial<JournalEntry> = {}): Event => ({ event, ...fields });

const ofCall =
  (event: string, own = {}) =>
  (summary: string, fields: Partial<JournalEntry> = {}): Event => ({
    event,
    tool_name: "Bash",
    summary,
    ...own,
    ...fields,
  });

export const start = named("SessionStart");
export const info = named("SessionInfo");
export const quit = named("SessionEnd");
export const settled = named("ToolsSettled");
export const answer = named("RequestResolved");
export const stop = named("Stop");
export const interrupt = named("Interrupt");
export const seen = () => ({ event: "Seen", via: "user" });
export const prompt = (words: string | null, fields = {}) => ({ event: "UserPromptSubmit", prompt: words, ...fields });
export const call = ofCall("PreToolUse");
export const result = ofCall("PostToolUse");
export const ask = ofCall("Request", { request_kind: "permission" });
export const fail = (reason: string, fields = {}) => ({ event: "StopFailure", reason, message: "no", ...fields });
export const notify = (notification_type: string) => ({ event: "Notification", notification_type });
export const spawn = (agent_id: string) => ({ event: "SubagentStart", agent_id });
export const finish = (agent_id: string, fields = {}) => ({ event: "SubagentStop", agent_id, ...fields });
export const status = (shown: string, fields = {}) => ({
  event: "Status",
  via: "status-file",
  status: shown,
  ...fields,
});
export const exit = (ppid: number) => ({ event: "ProcessExit", via: "process", ppid });
export const inProcess = (pid: number, started = "1") => ({ process: { pid, start: started } });

export const by = (agent_id: string, event: Event) => ({ ...event, agent_id });
/** A line of claude-code-fleet's client. */
export const legacy = (event: Event) => ({ ...event, via: "socket" });

const STEP_MS = 10_000;
/** The lines of a story count from 1, and are `STEP_MS` apart. */
export const timeOf = (line: number) => 1_800_000_000_000 + Math.round(line * STEP_MS);
/** An event that happened at the time of another line, and is only now collected. */
export const from = (line: number, event: Event) => ({ ...event, timestamp: timeOf(line) });
/** An event that happened, and was collected, while the clock showed the time of another line. */
export const clockAt = (line: number, event: Event) => ({ ...from(line, event), at: timeOf(line) });

export const entryOf = (event: Event, seq: number, at = timeOf(seq)) =>
  JournalEntry.parse({ v: 1, seq, at, timestamp: at, tool: "agent", session_id: "s", via: "hook", ...event });

export const labelOf = (row?: { state: string; reason: string | null }) =>
  row ? [row.state, row.reason].filter(Boolean).join("/") : "unlisted";

/** Plays events, each alone or with the state that its session must then be in. */
export function play(...lines: (Event | [Event, string])[]) {
  const store = new SessionStore();
  const needs: OpenNeed[] = [];
  const rowOf = (id: string) => store.list().find(({ sessionId }) => sessionId === id);
  for (const [index, line] of lines.entries()) {
    const [event, state] = Array.isArray(line) ? line : [line];
    const entry = entryOf(event, index + 1);
    needs.push(...store.apply(entry).flatMap(newNeeds));
    if (state) expect(labelOf(rowOf(entry.session_id)), `line ${index + 1}, ${event.event}`).toBe(state);
  }
  const record = store.records.get("agent:s");
  return {
    store,
    session: record && store.detail(record),
    rows: Object.fromEntries(store.list().map((row) => [row.sessionId, labelOf(row)])),
    needs: needs.map(({ reason, text }) => (text ? `${reason}: ${text}` : reason)),
  };
}
