import type { EventInput } from "@fleet/protocol";
import type { TranscriptSource } from "../../evidence.js";
import { failureReason, headline } from "../../helpers/index.js";
import { Row } from "./transcript-rows.js";

function eventOf({ type, error, item, last_agent_message }: Row["payload"]): EventInput | undefined {
  if (type === "turn_aborted") return { event: "Interrupt" };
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
  read(value) {
    const line = Row.safeParse(value).data;
    const event = line?.type === "event_msg" && eventOf(line.payload);
    return line && event ? [{ ...event, turn_id: line.payload.turn_id, timestamp: line.timestamp }] : [];
  },
};
