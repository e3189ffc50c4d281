import * as z from "zod";
import { blockText, isoTime, lenient, text } from "../../helpers/index.js";

const FileChange = z.object({ type: z.string(), content: text, unified_diff: text, move_path: text });

const Item = z.object({
  type: z.string(),
  id: text,
  text,
  content: lenient(blockText),
  status: text,
  command: lenient(z.array(z.string())),
  aggregated_output: text,
  changes: lenient(z.record(z.string(), FileChange)),
  agent_thread_id: text,
});
export type Item = z.infer<typeof Item>;

export const Row = z.object({
  type: z.enum(["event_msg", "response_item", "compacted", "session_meta"]),
  timestamp: isoTime,
  payload: z.object({
    type: text,
    turn_id: text,
    message: text,
    last_agent_message: text,
    duration_ms: lenient(z.number()),
    time_to_first_token_ms: lenient(z.number()),
    error: lenient(z.object({ message: z.string(), codex_error_info: z.unknown().optional() })),
    item: lenient(Item),
    call_id: text,
    name: text,
    arguments: text,
    input: text,
    output: lenient(blockText),
    /** After a rewind or a fork: the earlier file, and how much of it counts. */
    history_base: lenient(z.object({ thread_id: z.string(), end_byte_offset: z.number() })),
  }),
});
export type Row = z.infer<typeof Row>;
