import type { EventInput } from "@fleet/protocol";
import * as z from "zod";
import type { HookInput } from "../../adapter.js";
import { failureReason, lenient, summarizeCall, text } from "../../helpers/index.js";

const Payload = z.object({
  conversationId: z.string().min(1),
  workspacePaths: lenient(z.array(z.string())),
  modelName: text,
  invocationNum: lenient(z.number()),
  toolCall: lenient(z.object({ name: text, args: lenient(z.record(z.string(), z.unknown())) })),
  error: text,
  terminationReason: text,
  fullyIdle: lenient(z.boolean()),
});
type Payload = z.infer<typeof Payload>;

const Command = z.object({ CommandLine: z.string() });

export function summarize(toolName: string, input: unknown): string {
  const command = Command.safeParse(input).data?.CommandLine;
  return toolName === "run_command" && command ? summarizeCall("Bash", { command }) : summarizeCall(toolName, input);
}

function turnEnd({ terminationReason, error, fullyIdle }: Payload): EventInput | undefined {
  const cause = terminationReason?.toLowerCase();
  if (cause === "error") return { event: "StopFailure", reason: failureReason(error ?? ""), message: error };
  if (cause === "user_canceled") return { event: "Interrupt" };
  // While work goes on in the background, another Stop follows.
  return fullyIdle === false ? undefined : { event: "Stop" };
}

function eventOf(name: string | undefined, payload: Payload): EventInput | undefined {
  const { toolCall, error } = payload;
  switch (name) {
    case "PreInvocation":
      // No event has the prompt. A turn's first call to the model stands in for it.
      return payload.invocationNum === 0 ? { event: "UserPromptSubmit" } : undefined;
    case "PostToolUse":
      return { event: name, tool_name: toolCall?.name, tool_input: toolCall?.args, failed: Boolean(error) };
    case "Stop":
      return turnEnd(payload);
  }
}

export function normalize(input: HookInput): EventInput[] | undefined {
  const payload = Payload.safeParse(input.payload).data;
  if (!payload) return undefined;
  const event = eventOf(input.event, payload);
  const context = { session_id: payload.conversationId, cwd: payload.workspacePaths?.[0], model: payload.modelName };
  return event ? [{ ...context, ...event }] : [];
}
