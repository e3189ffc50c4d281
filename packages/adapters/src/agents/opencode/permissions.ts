import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import {
  describeChanges,
  describeCommand,
  inputAsText,
  joinLines,
  lenient,
  patchChanges,
  reading,
  replacing,
  text,
  writing,
} from "../../helpers/index.js";
import { describe } from "./tools.js";

type Detail = Partial<RequestDetail> | undefined;

interface Permission {
  /** The permission's name, and its patterns and metadata. */
  tool: string | null;
  args: Record<string, unknown> | null;
  call: { tool: string; args?: unknown } | null;
}

const FileInput = z.looseObject({
  filePath: z.string(),
  content: text,
  oldString: text,
  newString: text,
  replaceAll: lenient(z.boolean()),
});
const PatchInput = z.object({ patchText: z.string() });
const Patterns = z.object({ patterns: z.array(z.string()) });

/** `ownDiff` is OpenCode's diff. OpenCode also matches text loosely, and then only its diff shows the real change. */
function describeFileCall(tool: string, input: unknown, ownDiff: string | null | undefined): Detail {
  const fields = FileInput.safeParse(input).data;
  if (!fields) return undefined;
  const { filePath: path, content, oldString: from, newString: to, replaceAll, ...options } = fields;
  if (tool === "read") return describeChanges([reading(path)], options);
  if (tool === "write" && content !== null) return describeChanges([writing(path, content)], options);
  if (tool !== "edit" || from === null || to === null) return undefined;
  const change = replacing(path, { from, to, all: replaceAll ?? false });
  return describeChanges([ownDiff ? { ...change, diff: ownDiff } : change], options);
}

/** A permission in full, from the call that needs it. Undefined where the plugin sent no call. */
export function describePermission({ tool: name, args, call }: Permission): Detail {
  if (!call) return undefined;
  const patch = call.tool === "apply_patch" && PatchInput.safeParse(call.args).data?.patchText;
  const detail =
    (call.tool === "bash" && describeCommand(call.args, "workdir")) ||
    (patch && describeChanges(patchChanges(patch))) ||
    describeFileCall(call.tool, call.args, describe(name ?? "", args)?.diff);
  const outside = name === "external_directory" && Patterns.safeParse(args).data?.patterns.join(", ");
  const reach = outside && `It reaches outside the project: ${outside}`;
  const isRepeated = name === "doom_loop" && "It has made this same call several times in a row.";
  return { ...detail, text: joinLines(reach, isRepeated, detail ? detail.text : inputAsText(call.args)) };
}
