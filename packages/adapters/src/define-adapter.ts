import { FleetError } from "@fleet/protocol";
import * as z from "zod";
import type { Adapter } from "./adapter.js";

const RESERVED = ["idle", "working", "blocked", "done"];
const method = z.custom((value) => typeof value === "function", "must be a function");

const HookEvent = z.object({
  name: z.string().regex(/^[\w.-]+$/),
  since: z.string().optional(),
  asksWith: z.array(z.string()).optional(),
});

// Names end up in a shell script, so they are held to characters that need no quoting.
const Definition = z.object({
  apiVersion: z.literal(1, "must be 1; an adapter for a later version needs a later fleet"),
  name: z
    .string()
    .regex(/^[a-z][a-z0-9-]{0,31}$/, "must be lower-case letters, digits and hyphens")
    .refine((name) => !RESERVED.includes(name), `must not be one of the reserved words ${RESERVED.join(", ")}`),
  label: z.string().min(1),
  variables: z.array(z.string().regex(/^[A-Z_][A-Z0-9_]*$/)).optional(),
  program: z.string().min(1).optional(),
  folder: method.optional(),
  normalize: method,
  recognizes: method.optional(),
  summarize: method.optional(),
  describe: method.optional(),
  applyEdit: method.optional(),
  processRole: method.optional(),
  evidence: z
    .object({
      status: z.object({ folder: method, pidOf: method.optional(), read: method }),
      transcript: z.object({ read: method, lastMessageLag: z.number().optional() }),
      pane: z.object({ dialog: method, isBlank: method }).partial(),
    })
    .partial()
    .optional(),
  answers: z
    .object({
      hook: z.object({ hidesPrompt: method, forms: method, modes: method.optional(), output: method }),
      keys: z.object({ dialog: method }),
      reply: z.object({ input: method, foldedPaste: z.instanceof(RegExp), command: z.instanceof(RegExp) }),
    })
    .partial()
    .optional(),
  launch: z.object({ recipe: method, isHeadless: method }).optional(),
  hooks: z
    .object({ file: method, entry: method.optional(), source: z.string().optional(), events: z.array(HookEvent) })
    .refine(({ entry, source }) => (entry === undefined) !== (source === undefined), "must have either entry or source")
    .optional(),
});

/** Checks an adapter's definition and returns it. */
export function defineAdapter(adapter: Adapter): Adapter {
  const { error } = Definition.safeParse(adapter);
  if (error) {
    const faults = error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
    throw new FleetError(`This is not a valid adapter. ${faults.join("; ")}`, { hint: "Mend its definition." });
  }
  return adapter;
}
