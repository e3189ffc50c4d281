import { join, sep } from "node:path";
import * as z from "zod";
import type { TranscriptFiles, TranscriptPart } from "../conversation.js";
import type { TextFact } from "../history.js";

/** A count of tokens, which an agent may leave out or write as null. */
export const tokens = z.number().nonnegative().catch(0);

/** The paths that lie so many folders below one, where 0 means in it. */
export const pathsBelow = (folder: string, depth: number, files: Pick<TranscriptFiles, "list">): string[] => {
  // Joining each of thousands of names would take as long as listing them.
  const start = join(folder, sep);
  const paths = files.list(folder).map((name) => start + name);
  return depth > 0 ? paths.flatMap((path) => pathsBelow(path, depth - 1, files)) : paths;
};

/** The prompts and answers among a row's parts. */
export const textFacts = (session: string, parts: readonly TranscriptPart[]): TextFact[] =>
  parts.flatMap((part) =>
    (part.type === "prompt" || part.type === "answer") && part.text
      ? { type: part.type, session, text: part.text, at: part.at ?? 0 }
      : [],
  );
