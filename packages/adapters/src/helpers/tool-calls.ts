import { Question, type RequestDetail } from "@fleet/protocol";
import { lenient, summaryLine } from "@fleet/protocol/internal";
import * as z from "zod";
import type { Adapter } from "../adapter.js";
import { inputAsText, joinLines } from "./input-text.js";

export const text = lenient(z.string());

/** The fields by which most agents' tools name their subject. */
const CommonInput = z.object({
  command: text,
  file_path: text,
  notebook_path: text,
  path: text,
  url: text,
  query: text,
  pattern: text,
  description: text,
  questions: lenient(z.array(Question)),
});

/** `Bash: npm test`, `Edit src/a.ts`, or the tool's name where the input names no subject. */
export function summarizeCall(toolName: string, input: unknown): string {
  if (typeof input === "string") return summaryLine(`${toolName}: ${input}`);
  const fields = CommonInput.safeParse(input).data;
  const question = fields?.questions?.[0]?.question;
  if (question) return summaryLine(question);
  // A line feed starts another command. Mark it, because in one line it would look like a space.
  const command = fields?.command?.trim().replace(/\n+/g, " ↵ ");
  const subject = command ?? fields?.pattern ?? fields?.url ?? fields?.query;
  if (subject) return summaryLine(`${toolName}: ${subject}`);
  const path = fields?.file_path ?? fields?.notebook_path ?? fields?.path;
  if (path) return summaryLine(`${toolName} ${path}`);
  return summaryLine(fields?.description ? `${toolName}: ${fields.description}` : toolName);
}

const ShellInput = z.looseObject({ command: z.string(), description: text });

/** A shell call in full. Options beside the command are part of what is approved. `folderField` names its folder. */
export function describeCommand(input: unknown, folderField = ""): Partial<RequestDetail> | undefined {
  const shell = ShellInput.safeParse(input).data;
  if (!shell) return undefined;
  const { command, description, [folderField]: folder, ...options } = shell;
  return { command, note: description, cwd: text.parse(folder) ?? undefined, text: inputAsText(options) };
}

export const describeMcpCall = (server: string, tool: string, input: unknown): Partial<RequestDetail> => ({
  text: joinLines(`The tool ${tool} of the MCP server ${server}`, inputAsText(input)),
});

/** For agents that call a server's tool `mcp__SERVER__TOOL`. */
export function describeMcpTool(toolName: string, input: unknown): Partial<RequestDetail> | undefined {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(toolName) ?? [];
  return server && tool ? describeMcpCall(server, tool, input) : undefined;
}

const Form = z.object({
  properties: z.record(
    z.string(),
    z.object({ title: text, description: text, enum: lenient(z.array(z.unknown())) }).catch({
      title: null,
      description: null,
      enum: null,
    }),
  ),
});

/** The fields of a form that is given as a JSON Schema, a line each. */
export function formFields(schema: unknown): string | undefined {
  const fields = Object.entries(Form.safeParse(schema).data?.properties ?? {});
  return joinLines(
    ...fields.map(([name, { title, description, enum: choices }]) =>
      [`- ${title ?? name}`, description, choices?.join(", ")].filter(Boolean).join(": "),
    ),
  );
}

/** A call's detail: what `describe` makes of it, or else its fields. */
export const wholeCall = (
  describe: Adapter["describe"],
  toolName: string | null,
  input: unknown,
): Partial<RequestDetail> => (toolName !== null && describe?.(toolName, input)) || { text: inputAsText(input) };

export function describeQuestions(input: unknown): Partial<RequestDetail> | undefined {
  const questions = CommonInput.safeParse(input).data?.questions;
  return questions ? { questions } : undefined;
}

/** The first line with words in it, less Markdown's heading marks. */
export function headline(markdown: string): string {
  return summaryLine(/^[#\s]*(\S.*)$/m.exec(markdown)?.[1] ?? "");
}

/** An ISO date, as Unix milliseconds. */
export const isoTime = z.string().transform(Date.parse).pipe(z.number());
