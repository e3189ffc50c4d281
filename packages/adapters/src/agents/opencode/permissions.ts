import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import { describeCommand, inputAsText, joinLines } from "../../helpers/index.js";
import { describe, describeFileCall } from "./tools.js";

type Detail = Partial<RequestDetail> | undefined;

interface Permission {
  /** The permission's name, and its patterns and metadata. */
  tool: string | null;
  args: Record<string, unknown> | null;
  call: { tool: string; args?: unknown } | null;
}

const Patterns = z.object({ patterns: z.array(z.string()) });

/** A permission in full, from the call that needs it. Undefined where the plugin sent no call. */
export function describePermission({ tool: name, args, call }: Permission): Detail {
  if (!call) return undefined;
  const detail =
    (call.tool === "bash" && describeCommand(call.args, "workdir")) ||
    describeFileCall(call.tool, call.args, describe(name ?? "", args)?.diff);
  const outside = name === "external_directory" && Patterns.safeParse(args).data?.patterns.join(", ");
  const reach = outside && `It reaches outside the project: ${outside}`;
  const isRepeated = name === "doom_loop" && "It has made this same call several times in a row.";
  return { ...detail, text: joinLines(reach, isRepeated, detail ? detail.text : inputAsText(call.args)) };
}
