import type { EventInput } from "@fleet/protocol";
import { ANY_PROGRAM, lenient, PROGRAM_STATUSES } from "@fleet/protocol/internal";
import * as z from "zod";
import type { Adapter } from "./adapter.js";
import { text } from "./helpers/tool-calls.js";

const Payload = z.object({
  /** A program reports one of `PROGRAM_STATUSES`; `fleet exec` adds the other three. */
  word: z.enum([...PROGRAM_STATUSES, "started", "failed", "exited"]),
  session_id: z.string().min(1),
  timestamp: lenient(z.number()),
  cwd: text,
  title: text,
  /** What it is doing, or how it failed. */
  text,
});
export type ProgramReport = z.input<typeof Payload>;

function eventsOf({ word, text: words }: z.infer<typeof Payload>): EventInput[] {
  const work = { event: "PreToolUse", tool_name: "work", summary: words ?? "working" };
  switch (word) {
    case "started":
      return [{ event: "SessionStart" }, work];
    case "working":
      return [{ event: "ToolsSettled" }, work];
    case "blocked":
      return [{ event: "Request", request_kind: "input", summary: "blocked" }];
    case "done":
      return [{ event: "Stop" }];
    case "idle":
      return [{ event: "Stop" }, { event: "Seen" }];
    case "failed":
      return [{ event: "StopFailure", message: words }];
    case "exited":
      return [{ event: "SessionEnd" }];
  }
}

/** For programs that are no agent: it takes what `fleet hook WORD` and `fleet exec` report. */
export const anyProgram: Adapter = {
  apiVersion: 1,
  name: ANY_PROGRAM,
  label: "Any program",
  normalize({ payload: input }) {
    const payload = Payload.safeParse(input).data;
    if (!payload) return undefined;
    const { session_id, timestamp, cwd, title } = payload;
    // A unique turn id keeps the reducer from taking this end of a turn for a repeat of the last one.
    const turn_id = `${payload.word}-${timestamp}`;
    return eventsOf(payload).map((event) => ({ session_id, turn_id, timestamp, cwd, title, ...event }));
  },
};
