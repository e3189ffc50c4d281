import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { FleetError } from "@fleet/protocol";
import { decodeUtf8, errorCode, replaceFile, SAVE_AS_UTF8, unlessUnavailable, utf16Encoding } from "@fleet/system";

/** A settings file as it was at one moment. */
export interface SettingsFile {
  path: string;
  /** Where its bytes are, once every link is followed. */
  target: string;
  /** The byte-order mark, if it has one. */
  mark: string;
  /** Without the mark. Undefined if there is no file. */
  text: string | undefined;
}

export const MARK = "\ufeff";

/** Like `realpath`, but it also follows a link to something that isn't there yet. */
export function followLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (errorCode(error) !== "ENOENT") throw error;
  }
  const folder = followLinks(dirname(path));
  const entry = join(folder, basename(path));
  if (!lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()) return entry;
  const link = readlinkSync(entry);
  // Not `join`, which would fold `..` before the links ahead of it are followed.
  return followLinks(isAbsolute(link) ? link : `${folder}/${link}`);
}

function decode(path: string, bytes: Buffer): string {
  if (utf16Encoding(bytes)) throw new FleetError(`${path} is saved as UTF-16.`, { hint: SAVE_AS_UTF8 });
  return decodeUtf8(path, bytes);
}

export function readSettings(path: string): SettingsFile {
  try {
    const target = followLinks(path);
    const stats = statSync(target, { throwIfNoEntry: false });
    if (!stats) return { path, target, mark: "", text: undefined };
    if (!stats.isFile()) throw new FleetError(`${path} is not an ordinary file.`, { hint: "Move it out of the way." });
    const text = decode(path, readFileSync(target));
    const mark = text.startsWith(MARK) ? MARK : "";
    return { path, target, mark, text: text.slice(mark.length) };
  } catch (cause) {
    if (cause instanceof FleetError) throw cause;
    throw new FleetError(`${path} can't be read (${errorCode(cause)}).`, {
      hint: "Check its permissions, and the folders and links that lead to it.",
      cause,
    });
  }
}

/** The folders that writing `target` would create, deepest first. */
export function missingFolders(target: string): string[] {
  const folder = dirname(target);
  return existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

// The mode is checked too, because root may write anywhere and a rename ignores the file's own permissions.
const isWritable = (path: string): boolean =>
  unlessUnavailable(() => accessSync(path, constants.W_OK) ?? (statSync(path).mode & 0o222) !== 0) ?? false;

export function checkWritable({ path, target, text }: SettingsFile): void {
  const folder = dirname(missingFolders(target).at(-1) ?? target);
  const locked = [...(text === undefined ? [] : [target]), folder].find((place) => !isWritable(place));
  if (!locked) return;
  const how = locked === target ? `leads to ${target}, which` : `can't be written: the folder ${folder}`;
  throw new FleetError(`${path} ${locked === path ? "" : `${how} `}is read-only.`, {
    hint: "Make it writable and try again. If a tool such as Nix manages it, make the change there: --dry-run shows it.",
  });
}

/** The whole of the file, mark included. */
export const contentOf = ({ mark, text }: SettingsFile): string | undefined =>
  text === undefined ? text : mark + text;

/**
 * Replaces the file, or deletes it if `content` is undefined. Links, mode and owner are kept. A new file is private
 * unless `isShared`.
 */
export function writeSettings(file: SettingsFile, content: string | undefined, isShared: boolean): void {
  const now = readSettings(file.path);
  if (now.target !== file.target || contentOf(now) !== contentOf(file)) {
    throw new FleetError(`${file.path} has changed since fleet read it, so it was left alone.`, {
      hint: "Run the command again.",
    });
  }
  try {
    if (content === undefined) rmSync(file.target);
    else {
      mkdirSync(dirname(file.target), { recursive: true, mode: isShared ? 0o777 : 0o700 });
      replaceFile(file.target, content, file.text === undefined && !isShared ? { mode: 0o600 } : {});
    }
  } catch (cause) {
    throw new FleetError(`${file.path} can't be written (${errorCode(cause)}).`, {
      hint: "Check the folder's permissions and free space.",
      cause,
    });
  }
}
