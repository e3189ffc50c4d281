import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import { describeQuestions, inputAsText, lenient, summarizeCall, summaryLine, text } from "../../helpers/index.js";

const NAMES = new Map([
  ["bash", "Bash"],
  ["read", "Read"],
  ["edit", "Edit"],
  ["write", "Edit"],
  ["grep", "Grep"],
  ["glob", "Glob"],
  ["webfetch", "Fetch"],
  ["task", "Agent"],
]);

/** A tool's arguments, or a permission's `patterns` and metadata. */
const Input = z.looseObject({
  command: text,
  description: text,
  filePath: text,
  filepath: text,
  diff: text,
  patterns: lenient(z.array(z.string())),
});

export function summarize(toolName: string, input: unknown): string {
  const name = NAMES.get(toolName) ?? toolName;
  const fields = Input.safeParse(input).data;
  if (!fields) return summarizeCall(name, input);
  const patterns = fields.patterns?.join(", ");
  if (toolName === "external_directory" && patterns) return summaryLine(`Outside the project: ${patterns}`);
  const file_path = fields.filePath ?? fields.filepath;
  return summarizeCall(name, { ...fields, file_path, description: fields.description ?? patterns });
}

export function describe(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  if (toolName === "question") return describeQuestions(input);
  const fields = Input.safeParse(input).data;
  if (!fields) return undefined;
  // The patterns only repeat the command's parts, or the path.
  const { command, description, filePath, filepath, diff, patterns, ...rest } = fields;
  if (toolName === "bash" && command) return { command, note: description, text: inputAsText(rest) };
  if (toolName !== "edit" || !diff) return undefined;
  // A patch of several files needs its headers, to show which hunk is whose.
  if (patterns?.length !== 1) return { text: diff };
  return { path: filepath ?? filePath, diff: diff.slice(diff.indexOf("\n@@") + 1).trimEnd() };
}
