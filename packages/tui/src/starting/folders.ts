import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { listFolder } from "@fleet/system";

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

/** The folders whose paths start with this text, written as it is. None if the text names a folder already. */
export function folderCompletions(text: string): string[] {
  if (isFolder(typedFolder(text))) return [];
  const lead = text.slice(0, text.lastIndexOf("/") + 1);
  const parent = typedFolder(lead);
  return listFolder(parent)
    .filter((name) => name.startsWith(text.slice(lead.length)) && isFolder(`${parent}/${name}`))
    .map((name) => lead + name);
}
