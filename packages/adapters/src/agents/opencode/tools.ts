import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import {
  describeChanges,
  describeQuestions,
  inputAsText,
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

const FileInput = z.looseObject({
  filePath: z.string(),
  content: text,
  oldString: text,
  newString: text,
  replaceAll: lenient(z.boolean()),
});
const PatchInput = z.object({ patchText: z.string() });

/** `ownDiff` is OpenCode's diff. OpenCode also matches text loosely, and then only its diff shows the real change. */
export function describeFileCall(
  tool: string,
  input: unknown,
  ownDiff?: string | null,
): Partial<RequestDetail> | undefined {
  const patch = tool === "apply_patch" && PatchInput.safeParse(input).data?.patchText;
  if (patch) return describeChanges(patchChanges(patch));
  const fields = FileInput.safeParse(input).data;
  if (!fields) return undefined;
  const { filePath: path, content, oldString: from, newString: to, replaceAll, ...options } = fields;
  if (tool === "read") return describeChanges([reading(path)], options);
  if (tool === "write" && content !== null) return describeChanges([writing(path, content)], options);
  if (tool !== "edit" || from === null || to === null) return undefined;
  const change = replacing(path, { from, to, all: replaceAll ?? false });
  return describeChanges([ownDiff ? { ...change, diff: ownDiff } : change], options);
}

export function describe(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  if (toolName === "question") return describeQuestions(input);
  const fields = Input.safeParse(input).data;
  if (!fields) return undefined;
  // The patterns only repeat the command's parts, or the path.
  const { command, description, filePath, filepath, diff, patterns, ...rest } = fields;
  if (toolName === "bash" && command) return { command, note: description, text: inputAsText(rest) };
  if (toolName !== "edit" || !diff) return describeFileCall(toolName, input);
  // A patch of several files needs its headers, to show which hunk is whose.
  if (patterns?.length !== 1) return { text: diff };
  return { path: filepath ?? filePath, diff: diff.slice(diff.indexOf("\n@@") + 1).trimEnd() };
}
