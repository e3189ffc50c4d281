import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import {
  describeCommand,
  describeFileTool,
  describeQuestions,
  summarizeCall,
  summaryLine,
} from "../../helpers/index.js";

export const SHELL_TOOL = "run_shell_command";
export const QUESTION_TOOL = "ask_user";

const NAMES = new Map([
  [SHELL_TOOL, "Bash"],
  ["read_file", "Read"],
  ["write_file", "Edit"],
  ["replace", "Edit"],
  ["grep_search", "Grep"],
  ["glob", "Glob"],
  ["google_web_search", "WebSearch"],
]);

/** Tools whose subject is a prompt. */
const PROMPTED = new Map([
  ["invoke_agent", "Agent"],
  ["web_fetch", "WebFetch"],
]);
const Prompted = z.object({ prompt: z.string() });

export function summarize(toolName: string, input: unknown): string {
  const prompt = PROMPTED.has(toolName) && Prompted.safeParse(input).data?.prompt;
  if (prompt) return summaryLine(`${PROMPTED.get(toolName)}: ${prompt}`);
  return summarizeCall(NAMES.get(toolName) ?? toolName, input);
}

export function describe(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  if (toolName === SHELL_TOOL) return describeCommand(input, "dir_path");
  if (toolName === "write_file" || toolName === "replace") return describeFileTool(input, "allow_multiple");
  return describeQuestions(input);
}
