import { basename } from "node:path";
import type { JournalEntry, Reason, SessionFile } from "@fleet/protocol";
import { requestKindOf } from "@fleet/protocol/internal";
import type { Need } from "./need.js";

// The values of `alerted` in a session's file. The observer writes them too, so that a client can take over from it.
export const TURN_OVER = "turn";
export const askedKey = (agentId: string | null, summary = ""): string => `request ${agentId ?? ""} ${summary}`;
const requestKey = (entry: JournalEntry): string => askedKey(entry.agent_id);

/** A stop with no message leaves an earlier turn's in the file. */
const saidAtLastStop = ({ lastMessage, stoppedAt }: SessionFile): string | null =>
  (lastMessage?.time === stoppedAt && lastMessage?.text) || null;

/**
 * The need that a session's new entries leave open, if the user hasn't been told of it. With no observer there is no
 * reducer, so the little that must be remembered is kept in the session's file, which this changes.
 */
export function newNeed(file: SessionFile, entries: readonly JournalEntry[]): (Need & { at: number }) | undefined {
  let need: ReturnType<typeof newNeed>;
  let subagents = file.subagents ?? [];
  const isAsking = (): boolean => file.alerted?.startsWith("request ") ?? false;

  function raise(entry: JournalEntry, key: string, reason: Reason, text: string | null): void {
    // Without a terminal or an observer nobody can answer, and the agent refuses the request at once.
    if (file.alerted === key || (entry.headless && key !== TURN_OVER)) return;
    const project = entry.project ?? (basename(file.cwd ?? "") || entry.tool);
    const { tool, branch, timestamp: at } = entry;
    const name = branch ? `${project}:${branch}` : project;
    need = { name, reason, text, session: `${tool}:${entry.session_id}`, tool, project, branch, cwd: file.cwd, at };
    file.alerted = key;
  }
  function settle(): void {
    need = undefined;
    file.alerted = null;
  }

  for (const entry of entries) {
    const answersRequest = file.alerted?.startsWith(requestKey(entry));
    switch (entry.event) {
      case "Request": {
        // Only their times tell two requests apart that name no subject.
        const key = requestKey(entry) + (entry.summary ?? entry.timestamp);
        raise(entry, key, entry.request_kind ?? "input", entry.summary ?? file.latestCall ?? entry.message);
        break;
      }
      case "Notification": {
        const kind = requestKindOf(entry.notification_type);
        if (kind && !isAsking()) raise(entry, requestKey(entry), kind, entry.message);
        break;
      }
      case "Stop":
        subagents = entry.subagents ?? subagents;
        file.awaitsSubagents = subagents.length > 0;
        if (subagents.length === 0) raise(entry, TURN_OVER, "done", entry.last_assistant_message);
        break;
      case "StopFailure":
        file.awaitsSubagents = false;
        raise(entry, TURN_OVER, entry.reason ?? "api", entry.message);
        break;
      case "SubagentStart":
      case "SubagentStop":
        subagents = subagents.filter((id) => id !== entry.agent_id);
        if (entry.event === "SubagentStart" && entry.agent_id) subagents.push(entry.agent_id);
        if (subagents.length > 0 || !file.awaitsSubagents) break;
        // A parent that goes on by itself will stop again. For any other, this is the end of the turn.
        file.awaitsSubagents = false;
        if (!entry.resumes) raise(entry, TURN_OVER, "done", saidAtLastStop(file));
        break;
      case "UserPromptSubmit":
      case "Interrupt":
        if (entry.event === "Interrupt" || entry.prompt !== null) subagents = [];
        file.awaitsSubagents = false;
        file.latestCall = null;
        settle();
        break;
      case "Seen":
        need = undefined;
        break;
      case "SessionEnd":
        if (isAsking()) settle();
        break;
      case "PreToolUse":
        file.latestCall = entry.summary;
        if (!entry.agent_id) file.awaitsSubagents = false;
        if (file.alerted === TURN_OVER && !entry.agent_id) settle();
        // Some agents are silent on a refusal. The same call, made again, is a new need.
        if (file.alerted === requestKey(entry) + entry.summary) settle();
        break;
      case "PostToolUse":
      case "ToolsSettled":
      case "RequestResolved":
        if (answersRequest) settle();
    }
  }
  file.subagents = subagents;
  return file.muted ? undefined : need;
}
