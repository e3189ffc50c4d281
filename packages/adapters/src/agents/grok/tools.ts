import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import {
  describeChanges,
  describeCommand,
  describeFileTool,
  describeMcpCall,
  describeQuestions,
  reading,
  summarizeCall,
} from "../../helpers/index.js";

export const QUESTION_TOOL = "ask_user_question";

const NAMES = new Map([
  ["run_terminal_command", "Bash"],
  ["read_file", "Read"],
  ["list_dir", "List"],
  ["grep", "Grep"],
  ["search_replace", "Edit"],
  ["write", "Write"],
  ["spawn_subagent", "Agent"],
  ["enter_plan_mode", "Enter plan mode"],
  ["exit_plan_mode", "Review the plan"],
]);

const Target = z.union([
  z.object({ target_file: z.string() }).transform(({ target_file }) => ({ path: target_file })),
  z.object({ target_directory: z.string() }).transform(({ target_directory }) => ({ path: target_directory })),
]);

export const summarize = (toolName: string, input: unknown): string =>
  summarizeCall(NAMES.get(toolName) ?? toolName, Target.safeParse(input).data ?? input);

const McpCall = z.object({ tool_name: z.string(), tool_input: z.unknown() });

export function describe(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  if (toolName === QUESTION_TOOL) return describeQuestions(input);
  if (toolName === "run_terminal_command" || toolName === "monitor") return describeCommand(input);
  if (toolName === "write" || toolName === "search_replace") return describeFileTool(input);
  const path = Target.safeParse(input).data?.path;
  if (path) return describeChanges([reading(path)]);
  const mcp = McpCall.safeParse(input).data;
  const [, server, tool] = /^(.+?)__(.+)$/.exec(mcp?.tool_name ?? "") ?? [];
  return server && tool ? describeMcpCall(server, tool, mcp?.tool_input) : undefined;
}
