import * as z from "zod";
import type { TranscriptPart } from "../conversation.js";
import { text } from "./tool-calls.js";

/** The lines that fit a schema. The rest are of kinds that the reader doesn't know, and are passed over. */
export function* linesLike<T>(
  schema: z.ZodType<T>,
  lines: Iterable<unknown>,
  most = Number.POSITIVE_INFINITY,
): Generator<T> {
  let count = 0;
  for (const line of lines) {
    const { success, data } = schema.safeParse(line);
    if (success) yield data;
    if (++count >= most) return;
  }
}

/** A string, or the text of a list of blocks. */
export const blockText = z.union([
  z.string(),
  z.array(z.object({ text })).transform((blocks) => blocks.flatMap((block) => block.text ?? []).join("\n")),
]);

export interface TreeRow {
  id: string;
  /** Null for the first row. Undefined if it follows whatever row is before it. */
  parent: string | null | undefined;
}

/**
 * For a file whose rows form a tree: the last row and its ancestors, from lines that come last first. The other rows
 * were left behind by a rewind. It returns whether it has reached the first row.
 */
export function* liveBranch<T extends TreeRow>(schema: z.ZodType<T>, lines: Iterable<unknown>): Generator<T, boolean> {
  let wanted: TreeRow["parent"];
  for (const line of lines) {
    // A damaged line may have been the parent, and without it all before would be lost.
    if (line === undefined) wanted = undefined;
    const row = schema.safeParse(line).data;
    if (!row || row.id !== (wanted ?? row.id)) continue;
    yield row;
    if (row.parent === null) return true;
    wanted = row.parent;
  }
  return wanted === undefined;
}

const BROKEN_BRANCH = "Earlier turns are missing from the agent's file, or no longer linked to these.";

/** The parts of rows that come last first, where `partsOf` gives each row's in their written order. */
export function* newestFirst<T>(rows: Iterable<T>, partsOf: (row: T) => TranscriptPart[]): Generator<TranscriptPart> {
  const iterator = rows[Symbol.iterator]();
  try {
    for (let step = iterator.next(); ; step = iterator.next()) {
      if (step.done && step.value === false) yield { type: "note", text: BROKEN_BRANCH };
      if (step.done) return;
      yield* partsOf(step.value).reverse();
    }
  } finally {
    iterator.return?.();
  }
}
