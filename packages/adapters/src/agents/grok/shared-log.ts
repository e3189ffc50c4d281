import { join } from "node:path";
import * as z from "zod";
import type { SharedLogSource } from "../../evidence.js";
import { isoTime } from "../../helpers/index.js";
import { folder } from "./hooks.js";

const Rewind = z.object({
  msg: z.literal("shell.cancel.rewind_decision"),
  sid: z.string(),
  ts: isoTime,
  ctx: z.object({ rewind_disposition: z.literal("rewound") }),
});

/** Grok discards a turn that is stopped before any output. No hook fires, and only this shared log records it. */
export const sharedLog: SharedLogSource = {
  file: (place) => join(folder(place), "logs", "unified.jsonl"),
  read(value) {
    const line = Rewind.safeParse(value).data;
    return line ? [{ event: "Interrupt", session_id: line.sid, timestamp: line.ts }] : [];
  },
};
