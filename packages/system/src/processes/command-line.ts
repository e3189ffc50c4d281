// `ps` joins a process's arguments with spaces, so where one ends has to be worked out.

import { statSync } from "node:fs";
import { basename } from "node:path";
import { unlessUnavailable } from "../files.js";

const MOST_SPACES_IN_PATH = 8;

const isFile = (path: string): boolean => unlessUnavailable(() => statSync(path).isFile()) ?? false;

/** Joins the words from `at` that together name a file. */
function withPathAt(words: string[], at: number): string[] {
  const rest = words.slice(at, at + MOST_SPACES_IN_PATH + 1);
  if (!rest[0]?.startsWith("/") || !rest.slice(1).some((word) => word.includes("/"))) return words;
  const last = rest.findIndex((_, index) => isFile(rest.slice(0, index + 1).join(" ")));
  return last < 1 ? words : [...words.slice(0, at), rest.slice(0, last + 1).join(" "), ...words.slice(at + last + 1)];
}

const firstBare = (words: string[], after: number): number =>
  words.findIndex((word, index) => index > after && !word.startsWith("-"));

/** The arguments as words, and as they would be if the words after the leading options were one prompt. */
export function splitCommand(command: string): { argv: string[]; argvWithPrompt?: string[] } {
  // Apple's `ps` prints the name in brackets when it can't read the arguments.
  if (/^\(.*\)$/.test(command)) return { argv: [] };
  const words = withPathAt(command.split(" ").filter(Boolean), 0);
  const script = basename(words[0] ?? "") === "node" ? Math.max(0, firstBare(words, 0)) : 0;
  const argv = script > 0 ? withPathAt(words, script) : words;
  const prompt = firstBare(argv, script);
  if (prompt < 0 || prompt === argv.length - 1) return { argv };
  return { argv, argvWithPrompt: [...argv.slice(0, prompt), argv.slice(prompt).join(" ")] };
}
