import type { RequestDetail, RequestKind } from "@fleet/protocol";
import * as z from "zod";
import {
  describeChanges,
  describeCommand,
  formFields,
  headline,
  inputAsText,
  joinLines,
  lenient,
  patchChanges,
  reading,
  replacing,
  summarizeCall,
  summaryLine,
  text,
  writing,
} from "../../helpers/index.js";

const NAMES = new Map([
  ["bash", "Bash"],
  ["view", "Read"],
  ["create", "Edit"],
  ["edit", "Edit"],
  ["task", "Agent"],
]);

/** Tools whose call is itself a dialog. */
export const DIALOG_TOOLS = new Map<string, RequestKind>([
  ["ask_user", "question"],
  ["exit_plan_mode", "plan"],
]);

const Dialog = z.object({ message: text, question: text, summary: text });
const Choices = z.object({ requestedSchema: z.unknown().optional(), choices: z.array(z.string()).optional() });
const Shell = z.looseObject({ initial_wait: lenient(z.number()) });
const FileInput = z.looseObject({ path: z.string(), file_text: text, old_str: text, new_str: text });

function dialogText(toolName: string, input: unknown): string | undefined {
  const dialog = DIALOG_TOOLS.has(toolName) ? Dialog.safeParse(input).data : undefined;
  return dialog?.message ?? dialog?.question ?? dialog?.summary ?? undefined;
}

export function summarize(toolName: string, input: unknown): string {
  const words = dialogText(toolName, input);
  if (words === undefined) return summarizeCall(NAMES.get(toolName) ?? toolName, input);
  return toolName === "ask_user" ? summaryLine(words) : headline(words);
}

/** How long Copilot waits for a command's first output has no bearing on what runs. */
function describeShell(input: unknown): Partial<RequestDetail> | undefined {
  const { initial_wait: _, ...rest } = Shell.safeParse(input).data ?? {};
  return describeCommand(rest);
}

function describeFileCall(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  const fields = FileInput.safeParse(input).data;
  if (!fields) return undefined;
  const { path, file_text, old_str: from, new_str: to, ...options } = fields;
  if (toolName === "view") return describeChanges([reading(path)], options);
  if (toolName === "create" && file_text !== null) return describeChanges([writing(path, file_text)], options);
  if (toolName !== "edit") return undefined;
  // A dialog's notification has only the path.
  return from === null ? { path } : describeChanges([replacing(path, { from, to: to ?? "", all: false })], options);
}

export function describe(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  const words = dialogText(toolName, input);
  if (words !== undefined) {
    const { requestedSchema, choices } = Choices.safeParse(input).data ?? {};
    return { text: joinLines(words, formFields(requestedSchema), inputAsText(choices)) };
  }
  if (toolName === "apply_patch" && typeof input === "string") return describeChanges(patchChanges(input));
  return toolName === "bash" ? describeShell(input) : describeFileCall(toolName, input);
}
