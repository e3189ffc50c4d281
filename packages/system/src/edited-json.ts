// What is wrong with a JSON file that a person has edited, and on which line.
import { isUtf8 } from "node:buffer";
import { FleetError } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
// Only this part of the library is imported, since all of it would add its code tables to every hook client.
import { isUTF16BE, isUTF16LE } from "encoding-japanese/src/encoding-detect.js";
import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export const MEND_THE_LINE = "Mend that line and try again. fleet won't write to the file until then.";
export const SAVE_AS_UTF8 = "Save it as UTF-8 and try again. fleet won't write to the file until then.";

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

/** JSON starts with an ASCII character, so its first four bytes show whether it is UTF-16. */
export function utf16Encoding(bytes: Buffer): "utf-16le" | "utf-16be" | undefined {
  const start = bytes.subarray(0, 4);
  return isUTF16LE(start) ? "utf-16le" : isUTF16BE(start) ? "utf-16be" : undefined;
}

/** Throws on invalid UTF-8, which would be lost when the file is written back. A byte-order mark is kept. */
export function decodeUtf8(file: string, bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const lines = bytes.toString("latin1").split("\n");
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
  throw new FleetError(`${file}:${line} is not valid UTF-8.`, { hint: SAVE_AS_UTF8 });
}

function faultAt(text: string, { error, offset }: ParseError): { offset: number; cause: string } {
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(",") && /[\]}]/.test(text.charAt(offset))) {
    return { offset: before.length, cause: "a comma before a closing bracket" };
  }
  if (offset >= text.trimEnd().length) return { offset: before.length, cause: "the file is cut off" };
  const code = printParseErrorCode(error);
  if (code === "InvalidCommentToken") return { offset, cause: "a comment, which this file doesn't allow" };
  return { offset, cause: code.replace(/\B[A-Z]/g, " $&").toLowerCase() };
}

/** The syntax tree of valid JSON; undefined if the text holds no value. */
export function parseStrictly(
  file: string,
  text: string,
  allowed: { comments?: boolean; trailingCommas?: boolean } = {},
): Node | undefined {
  const strict = parseJson(text);
  if (!strict.ok && strict.fault !== "malformed") {
    throw new FleetError(
      `${file} is ${strict.fault === "too_deep" ? "nested too deeply" : "too large"} to be a settings file.`,
      {
        hint: "Check what it holds.",
      },
    );
  }
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, {
    disallowComments: !allowed.comments,
    allowTrailingComma: allowed.trailingCommas ?? false,
    allowEmptyContent: true,
  });
  if (!errors[0]) return root;
  const { offset, cause } = faultAt(text, errors[0]);
  throw new FleetError(`${file}:${lineAt(text, offset)} is not valid JSON: ${cause}.`, { hint: MEND_THE_LINE });
}
