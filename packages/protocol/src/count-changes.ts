import type { ChangeCounts, ChangedFile } from "./changes.js";

// Apart from the schemas, so that the page can use it without bundling zod.
export const countChanges = (files: readonly ChangedFile[]): ChangeCounts => ({
  files: files.length,
  added: files.reduce((sum, { added }) => sum + (added ?? 0), 0),
  removed: files.reduce((sum, { removed }) => sum + (removed ?? 0), 0),
});
