import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import {
  describeChanges,
  describeCommand,
  describeMcpTool,
  describeQuestions,
  patchChanges,
  summarizeCall,
  summaryLine,
} from "../../helpers/index.js";

export const QUESTION_TOOL = "request_user_input";
/** It returns at once, and its card stays on screen until it is answered or the turn ends. */
export const ASYNC_QUESTION_TOOL = "request_user_input_async";
export const PATCH_TOOL = "apply_patch";

const Patch = z.object({ command: z.string() });
const patchOf = (toolName: string, input: unknown): string | undefined =>
  toolName === PATCH_TOOL ? Patch.safeParse(input).data?.command : undefined;

const AsyncQuestions = z
  .object({ questions: z.array(z.object({ title: z.string(), options: z.array(z.string()).nullish() })) })
  .transform(({ questions }) => ({
    questions: questions.map(({ title, options }) => ({
      question: title,
      options: options?.map((label) => ({ label })) ?? [],
    })),
  }));

export function summarize(toolName: string, input: unknown): string {
  if (toolName === ASYNC_QUESTION_TOOL) return summarizeCall(toolName, AsyncQuestions.safeParse(input).data);
  const patch = patchOf(toolName, input);
  if (patch === undefined) return summarizeCall(toolName.replace(/^collaboration/, ""), input);
  const paths = patchChanges(patch).map(({ path, moveTo }) => (moveTo ? `${path} → ${moveTo}` : path));
  return summaryLine(`Edit ${paths.join(", ")}`);
}

export function describe(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  const patch = patchOf(toolName, input);
  if (patch !== undefined) {
    const changes = patchChanges(patch);
    return changes.length > 0 ? { ...describeChanges(changes), diff: patch } : { text: patch };
  }
  if (toolName === ASYNC_QUESTION_TOOL) return describeQuestions(AsyncQuestions.safeParse(input).data);
  if (toolName === QUESTION_TOOL) return describeQuestions(input);
  return toolName === "Bash" ? describeCommand(input) : describeMcpTool(toolName, input);
}
