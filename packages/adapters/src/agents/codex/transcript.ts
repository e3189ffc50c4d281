import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason, headline } from "../../helpers/index.js";
import { Row } from "./transcript-rows.js";

const PROGRESS = new Map<string | null, "working" | "idle">([
  ["task_started", "working"],
  ["task_complete", "idle"],
  ["turn_aborted", "idle"],
]);
const Settings = z.object({ type: z.literal("turn_context"), payload: z.object({ approvals_reviewer: z.string() }) });

function eventOf(payload: Row["payload"]): EventInput | undefined {
  const { type, error, item, last_agent_message, duration_ms, time_to_first_token_ms } = payload;
  // A prompt that a hook has blocked is logged as a turn in which the model never spoke.
  const wasBlocked = duration_ms !== null && time_to_first_token_ms === null && !last_agent_message && !error;
  if (type === "turn_aborted" || (type === "task_complete" && wasBlocked)) return { event: "Interrupt" };
  if (type === "task_complete" && !error) return { event: "Stop", last_assistant_message: last_agent_message };
  if (type === "task_complete" && error) {
    const cause = JSON.stringify(error.codex_error_info ?? "");
    const reason = failureReason(cause) === "api" ? failureReason(error.message) : failureReason(cause);
    return { event: "StopFailure", reason, message: error.message };
  }
  if (type !== "item_completed" || item?.type !== "Plan" || !item.text) return undefined;
  // The dialog about a plan opens once the turn is over.
  const request = { event: "Request", request_kind: "plan", outlasts_turn: true };
  return { ...request, summary: headline(item.text), detail: { text: item.text } };
}

export const transcript: TranscriptSource = {
  isOnlySignOfFailure: true,
  progress(value) {
    const line = Row.safeParse(value).data;
    const status = line?.type === "event_msg" ? PROGRESS.get(line.payload.type) : undefined;
    return line && status && { status, timestamp: line.timestamp };
  },
  hasReviewer(value) {
    const reviewer = Settings.safeParse(value).data?.payload.approvals_reviewer;
    return reviewer === undefined ? undefined : reviewer !== "user";
  },
  read(value) {
    const line = Row.safeParse(value).data;
    const event = line?.type === "event_msg" && eventOf(line.payload);
    return line && event ? [{ ...event, turn_id: line.payload.turn_id, timestamp: line.timestamp }] : [];
  },
};
