import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { isoTime, lenient } from "../../helpers/index.js";

// Copilot also runs Claude Code's hooks in a repository's settings, mostly with Claude Code's event and field names.
const EVENTS = new Map([
  ["SessionStart", "sessionStart"],
  ["UserPromptSubmit", "userPromptSubmitted"],
  ["PreToolUse", "preToolUse"],
  ["PostToolUse", "postToolUse"],
  ["PostToolUseFailure", "postToolUseFailure"],
  ["Notification", "notification"],
  ["Stop", "agentStop"],
  ["SessionEnd", "sessionEnd"],
]);

const Borrowed = z.looseObject({ session_id: z.string(), timestamp: lenient(isoTime) });
const Dated = z.object({ session_id: z.string(), timestamp: z.string() });
const Own = z.object({ sessionId: z.string() });
/** Other agents send the same fields, but also one of these, which Copilot never sends. */
const Foreign = z.union([z.object({ hookEventName: z.string() }), z.object({ conversation_id: z.string() })]);

export const recognizes = ({ payload }: HookInput): boolean =>
  z.union([Own, Dated]).safeParse(payload).success && !Foreign.safeParse(payload).success;

/** Converts input with Claude Code's names to what Copilot's own hook would have received. */
export function inOwnTerms(input: HookInput): HookInput {
  const fields = Own.safeParse(input.payload).success ? undefined : Borrowed.safeParse(input.payload).data;
  const own = fields && {
    ...fields,
    sessionId: fields.session_id,
    toolName: fields.tool_name,
    toolArgs: fields.tool_input,
  };
  return { ...input, event: EVENTS.get(input.event ?? "") ?? input.event, payload: own ?? input.payload };
}
