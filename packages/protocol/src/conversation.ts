import * as z from "zod";
import { ToolCall } from "./session.js";

// A conversation is read from the agent's own files when it is asked for, and is never stored.

/** `id` stays the same from one reading to the next. `at` is Unix milliseconds, where the agent keeps a time. */
const place = { id: z.string(), at: z.number().nullable() };

export const ConversationText = z.object({
  ...place,
  /** The text of an `answer` is Markdown. That of a `compaction` is the summary, which may be empty. */
  type: z.enum(["prompt", "answer", "compaction", "error", "interruption"]),
  text: z.string(),
});
export type ConversationText = z.infer<typeof ConversationText>;

export const ConversationCall = z.object({
  ...place,
  type: z.literal("call"),
  /** The agent's own name for the tool. */
  name: z.string(),
  summary: z.string(),
  result: ToolCall.shape.result,
  /** Its input in words, where the summary or the diffs don't tell all of it. */
  input: z.string().nullable(),
  output: z.string().nullable(),
  /** Each `patch` has the lines of a unified diff. It has no `@@` lines where the agent kept no line numbers. */
  diffs: z.array(z.object({ path: z.string(), patch: z.string() })),
  /** The subagent that it started. Give this as `subagent` to read that one's conversation. */
  subagent: z.string().nullable(),
});
export type ConversationCall = z.infer<typeof ConversationCall>;

export const ConversationItem = z.union([ConversationText, ConversationCall]);
export type ConversationItem = z.infer<typeof ConversationItem>;

/** Which part of a conversation is wanted. It is read from its end backwards. */
export const ConversationQuery = z.object({
  subagent: z
    .string()
    .regex(/^[\w-]{1,128}$/)
    .optional(),
  /** Only the items before the one with this id. */
  before: z.string().optional(),
  /** Stop at the item with this id. */
  from: z.string().optional(),
  /** Stop at this many prompts. */
  turns: z.number().int().positive().optional(),
  /** Stop at this many items. A page also ends at 1,000 items or about a megabyte. */
  limit: z.number().int().positive().optional(),
  onlyAnswers: z.boolean().optional(),
  /** The `revision` of an earlier reading. If nothing has changed since, no item is read. */
  unless: z.string().optional(),
});
export type ConversationQuery = z.infer<typeof ConversationQuery>;

export const Conversation = z.object({
  /** Oldest first. */
  items: z.array(ConversationItem),
  hasEarlier: z.boolean(),
  /** `journal`: only what fleet itself has kept, in which messages are cut and calls have no output. */
  source: z.enum(["transcript", "journal"]),
  /** Sentences on what could not be read. */
  notes: z.array(z.string()),
  revision: z.string(),
});
export type Conversation = z.infer<typeof Conversation>;
