import * as z from "zod";
import { openEnum } from "./lenient.js";

export const ChangeCounts = z.object({ files: z.number(), added: z.number(), removed: z.number() });
export type ChangeCounts = z.infer<typeof ChangeCounts>;

export const ChangedFile = z.object({
  /** From the top of the checkout. */
  path: z.string(),
  status: openEnum(["added", "modified", "deleted", "renamed"]),
  oldPath: z.string().nullable(),
  /** Null for a file that is binary or too large to compare. */
  added: z.number().nullable(),
  removed: z.number().nullable(),
  /** One of the session's own edit calls named it. What its shell commands wrote is not known. */
  touched: z.boolean(),
  /** It was last written before the session began. */
  older: z.boolean(),
  /** Its part of the unified diff, if that was asked for. */
  patch: z.string().optional(),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

/** A session's checkout against the commit at which the session began. */
export const Changes = z.object({
  /** Null, with the cause in `problem`, if nothing can be compared. */
  checkout: z.string().nullable(),
  /** The commit that it is compared with. Null if there was none yet. */
  base: z.string().nullable(),
  files: z.array(ChangedFile),
  problem: z.string().nullable(),
  /** Sentences on changes that may not be the session's own. */
  notes: z.array(z.string()),
});
export type Changes = z.infer<typeof Changes>;

/** Whose `patch` is wanted. With a list, only the files at those paths are given. */
export const PatchChoice = z.union([z.literal("all"), z.array(z.string().min(1)).min(1).max(1000)]);
export type PatchChoice = z.infer<typeof PatchChoice>;
