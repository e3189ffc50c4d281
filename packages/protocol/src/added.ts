import * as z from "zod";

export const AddedAdapter = z.looseObject({
  name: z.string().regex(/^[a-z][a-z0-9-]*$/),
  label: z.string(),
  /** What `fleet adapter add` takes to add it again. */
  source: z.string(),
  /** Null for a lone file. */
  package: z.string().nullable(),
  version: z.string().nullable(),
  /** The module that exports it. */
  file: z.string(),
  /** The folder in `adapters/` that fleet installed it in. Null if it is loaded from its original location. */
  installed: z
    .string()
    .regex(/^package-\w+$/)
    .nullable(),
  /** A copy of the adapter's hook setup, so that its hooks can still be removed once its code is gone. */
  hooks: z.looseObject({ file: z.string() }).nullable(),
});
export type AddedAdapter = z.infer<typeof AddedAdapter>;

/** `adapters/added.json`: the custom adapters. */
export const AddedAdapters = z.looseObject({ adapters: z.array(AddedAdapter).default([]) });
export type AddedAdapters = z.infer<typeof AddedAdapters>;

/** `adapters/NAME.fault.json`: how a custom adapter last failed. */
export const AdapterFault = z.object({
  /** Such as `normalize` or `hooks.file`; `load` for the module itself. */
  member: z.string(),
  problem: z.string(),
  /** It ran out of time. */
  hung: z.boolean(),
  at: z.number(),
});
export type AdapterFault = z.infer<typeof AdapterFault>;
