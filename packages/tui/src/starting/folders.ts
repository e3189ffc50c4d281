import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";

/** A folder as it is typed, pasted or dropped into a terminal. */
export function typedFolder(text: string): string {
  const readings = [
    text,
    text
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2")
      .replaceAll(/\\(.)/g, "$1"),
  ];
  const paths = readings.map((path) => resolve(path.replace(/^~(?=\/|$)/, homedir)));
  return paths.find(isFolder) ?? paths.at(-1) ?? text;
}

export const isFolder = (path: string): boolean => existsSync(`${path}/.`);
