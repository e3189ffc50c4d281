import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { FleetError } from "@fleet/protocol";
import { type ParseError, parse } from "jsonc-parser";
import type * as z from "zod";
import { decodeUtf8, parseStrictly, utf16Encoding } from "./edited-json.js";
import { errorCode, readText } from "./files.js";
import { makeFolder, replaceFile } from "./write-files.js";

function readBytes(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    if (errorCode(cause) === "ENOENT") return Buffer.alloc(0);
    throw new FleetError(`${path} can't be read (${errorCode(cause)}).`, { hint: "Check its permissions.", cause });
  }
}

/** Windows editors save with a byte-order mark, or as UTF-16. */
function readValue(path: string): unknown {
  const bytes = readBytes(path);
  const encoding = utf16Encoding(bytes);
  const text = encoding ? new TextDecoder(encoding).decode(bytes) : decodeUtf8(path, bytes).replace(/^\ufeff/, "");
  return parseStrictly(path, text) ? JSON.parse(text) : {};
}

/** Reads one of fleet's JSON files that users edit by hand. A missing or empty one counts as `{}`. */
export function readUserFile<T>(path: string, schema: z.ZodType<T>): T {
  const result = schema.safeParse(readValue(path));
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${issue.path.join(".") || "the top level"}: ${issue.message}`);
  throw new FleetError(`${path} has a wrong value. ${faults.join("; ")}.`, { hint: "Correct or remove it." });
}

/** The value in an agent's settings, which may have comments. Undefined if they can't be read or parsed. */
export function readCommentedJson(path: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(readText(path) ?? "", errors);
  return errors.length === 0 ? value : undefined;
}

export function writeUserFile(path: string, value: unknown): void {
  try {
    makeFolder(dirname(path));
    replaceFile(path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
  } catch (cause) {
    throw new FleetError(`${path} can't be written (${errorCode(cause)}).`, {
      hint: "Check the folder's permissions and free space.",
      cause,
    });
  }
}
