import * as z from "zod";

const Space = z.string().regex(/^[ \t\r\n]*$/);

/** Facts about a hook file before fleet wrote to it, which are needed to restore it exactly. */
export const HookOrigin = z.object({
  /** There was no file. */
  created: z.boolean(),
  /** The white space of a file that held no value. */
  blank: Space.nullable(),
  /** The white space within each array or object that was empty, by JSON pointer. */
  empty: z.record(z.string(), Space),
});
export type HookOrigin = z.infer<typeof HookOrigin>;

export const InstalledFile = z.object({
  tool: z.string(),
  /** As the agent names it. */
  file: z.string(),
  /** With every link followed. */
  target: z.string(),
  inRepo: z.boolean(),
  /** The agent's version, where the choice of events depends on it. */
  version: z.string().nullable(),
  /** The folders that install created. */
  folders: z.array(z.string()),
  /** Where install took a byte-order mark off the file: the SHA-256 of the text that followed it. */
  markedDigest: z.string().nullable().default(null),
  ...HookOrigin.shape,
});
export type InstalledFile = z.infer<typeof InstalledFile>;

export const InstalledPlugin = z.object({
  tool: z.string(),
  /** Its own folder, or the file that lists it. */
  path: z.string(),
  /** The folders that install created. */
  folders: z.array(z.string()),
  ...HookOrigin.shape,
});
export type InstalledPlugin = z.infer<typeof InstalledPlugin>;

/** `hooks/installed.json`: every file that `fleet hooks install` wrote. */
export const InstalledFiles = z.looseObject({
  files: z.array(InstalledFile),
  plugins: z.array(InstalledPlugin).optional(),
});
export type InstalledFiles = z.infer<typeof InstalledFiles>;
