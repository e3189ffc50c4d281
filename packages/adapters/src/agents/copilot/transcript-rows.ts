import * as z from "zod";
import { isoTime, lenient, text } from "../../helpers/index.js";

export const Row = z.object({
  type: z.string(),
  timestamp: isoTime,
  agentId: text,
  data: z.object({
    content: text,
    delivery: text,
    hookType: text,
    output: lenient(z.object({ decision: text })),
    model: text,
    message: text,
    errorType: text,
    statusCode: lenient(z.number()),
    toolCallId: text,
    toolName: text,
    arguments: z.unknown().optional(),
    success: lenient(z.boolean()),
    shellExecution: lenient(z.object({ exitCode: z.number() })),
    fileEdits: lenient(z.array(z.object({ path: z.string() }))),
    result: lenient(z.object({ kind: text, content: text, detailedContent: text })),
    error: lenient(z.object({ message: z.string() })),
    summaryContent: text,
    promptCacheBreakState: lenient(z.array(z.object({ pendingRewriteSources: z.array(z.string()) }))),
  }),
});
export type Row = z.infer<typeof Row>;
