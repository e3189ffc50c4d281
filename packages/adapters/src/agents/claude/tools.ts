import type { RequestDetail, RequestKind } from "@fleet/protocol";
import * as z from "zod";
import {
  describeChanges,
  describeCommand,
  describeFileTool,
  describeMcpTool,
  describeQuestions,
  headline,
  inputAsText,
  joinLines,
  lenient,
  reading,
  summarizeCall,
} from "../../helpers/index.js";
import { describeCellEdit } from "./notebooks.js";

type Detail = Partial<RequestDetail> | undefined;

const flag = lenient(z.boolean());
const Plan = z.object({ plan: z.string() });
const Shell = z.looseObject({ dangerouslyDisableSandbox: flag, run_in_background: flag });
const Read = z.looseObject({ file_path: z.string(), offset: z.number().optional(), limit: z.number().optional() });
const Search = z.looseObject({ path: z.string() });

export function requestKind(toolName: string | null): RequestKind {
  if (toolName === "AskUserQuestion") return "question";
  return toolName === "ExitPlanMode" ? "plan" : "permission";
}

export function summarize(toolName: string, input: unknown): string {
  const plan = toolName === "ExitPlanMode" ? Plan.safeParse(input).data?.plan : undefined;
  return plan ? headline(plan) : summarizeCall(toolName, input);
}

function describeShell(input: unknown): Detail {
  const { dangerouslyDisableSandbox, run_in_background, ...rest } = Shell.safeParse(input).data ?? {};
  const detail = describeCommand(rest);
  const sandbox = dangerouslyDisableSandbox && "It runs outside the sandbox.";
  const background = run_in_background && "It runs in the background.";
  return detail && { ...detail, text: joinLines(sandbox, background, detail.text) };
}

function describeRead(input: unknown): Detail {
  const read = Read.safeParse(input).data;
  if (!read) return undefined;
  const { file_path, offset = 1, limit, ...options } = read;
  const range = limit ? `lines ${offset}-${offset + limit - 1}` : offset > 1 && `from line ${offset}`;
  return { ...describeChanges([reading(file_path)]), text: joinLines(range, inputAsText(options)) };
}

function describeSearch(input: unknown): Detail {
  const search = Search.safeParse(input).data;
  if (!search) return undefined;
  const { path, ...options } = search;
  return describeChanges([reading(path)], options);
}

export function describe(toolName: string, input: unknown): Detail {
  switch (toolName) {
    case "Bash":
    case "Monitor":
      return describeShell(input);
    case "Edit":
    case "Write":
      return describeFileTool(input);
    case "NotebookEdit":
      return describeCellEdit(input);
    case "Read":
      return describeRead(input);
    case "Glob":
    case "Grep":
      return describeSearch(input);
    case "AskUserQuestion":
      return describeQuestions(input);
    case "ExitPlanMode": {
      const plan = Plan.safeParse(input).data?.plan;
      return plan ? { text: plan } : undefined;
    }
    default:
      return describeMcpTool(toolName, input);
  }
}
