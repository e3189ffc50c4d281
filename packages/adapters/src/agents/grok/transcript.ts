import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { TranscriptSource } from "../../evidence.js";
import { isoTime, lenient, text } from "../../helpers/index.js";

/** A call that a rule allows is logged like one that the user allows, but takes less time than this. */
const FASTEST_ANSWER_MS = 25;
/** A turn's first line is written just before its hook fires. Without this offset it would count as history. */
const HOOK_LAG_MS = 100;

const Line = z.object({
  type: z.string(),
  ts: isoTime,
  model_id: text,
  decision: text,
  wait_ms: lenient(z.number()),
  outcome: text,
});

function eventOf(line: z.infer<typeof Line>): EventInput | undefined {
  switch (line.type) {
    case "turn_started":
      return { event: "SessionInfo", model: line.model_id, timestamp: line.ts + HOOK_LAG_MS };
    case "permission_resolved":
      if ((line.wait_ms ?? 0) < FASTEST_ANSWER_MS) return undefined;
      return { event: "RequestResolved", request_kind: "permission", failed: line.decision !== "allow" };
    case "loop_started":
      // No hook follows a call that another hook has blocked.
      return { event: "ToolsSettled" };
    case "turn_ended":
      // Grok may be running only another agent's hooks, which report no cancelled turn.
      return line.outcome === "cancelled" ? { event: "Interrupt" } : undefined;
  }
}

export const transcript: TranscriptSource = {
  progress(value) {
    const line = Line.safeParse(value).data;
    if (line?.type !== "turn_started" && line?.type !== "turn_ended") return undefined;
    return { status: line.type === "turn_started" ? "working" : "idle", timestamp: line.ts };
  },
  read(value) {
    const line = Line.safeParse(value).data;
    const event = line && eventOf(line);
    return line && event ? [{ timestamp: line.ts, ...event }] : [];
  },
};
