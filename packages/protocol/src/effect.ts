import * as z from "zod";
import { openEnum } from "./lenient.js";

/** A path, checked on the machine where the agent runs. */
export const CheckedPath = z.object({
  path: z.string(),
  /** Where it leads, if a symbolic link is on the way. */
  target: z.string().nullable(),
  /** Whether it leads out of the session's first folder. */
  isOutside: z.boolean(),
});
export type CheckedPath = z.infer<typeof CheckedPath>;

/** Its lines start with `+`, `-`, a space, or `\` for a remark on the line before. */
export const Hunk = z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) });
export type Hunk = z.infer<typeof Hunk>;

/** What a request would do to a file as it is on disk now. */
export const FileEffect = CheckedPath.extend({
  /** `writes`: it is not known whether the file exists. */
  verb: openEnum(["reads", "touches", "shows", "creates", "replaces", "writes", "edits", "deletes"]),
  moveTo: CheckedPath.nullable(),
  /** Null, as the counts are, where the file was not compared. */
  hunks: z.array(Hunk).nullable(),
  added: z.number().nullable(),
  removed: z.number().nullable(),
  /** Why it was not compared. */
  problem: z.string().nullable(),
  /** In place of `hunks`: the change as the agent tells it, in diff lines. For `shows`, the file's text. */
  text: z.string().nullable(),
});
export type FileEffect = z.infer<typeof FileEffect>;

/** What allowing a request would do. It is worked out when it is asked for, and never stored. */
export const RequestEffect = z.object({
  /** Null where the agent hasn't said. */
  folder: CheckedPath.nullable(),
  files: z.array(FileEffect),
  /** Changes whenever another field of the effect changes. */
  revision: z.string(),
});
export type RequestEffect = z.infer<typeof RequestEffect>;
