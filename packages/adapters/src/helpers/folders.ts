import { dirname } from "node:path";

/** A folder and all that lie above it, since an agent's folder may be below its project's. */
export const foldersAbove = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder))];
