import { LIMITS } from "./limits.js";

type Excess = "too_deep" | "too_large";
export type JsonResult = { ok: true; value: unknown } | { ok: false; fault: "malformed" | Excess };

const [QUOTE, COMMA, COLON, BACKSLASH] = [34, 44, 58, 92];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];
/** A closing bracket's code is this far from its opening one's. */
const TO_CLOSING = 2;

// Checked on the text, since parsing millions of brackets would itself take the memory that the limits protect.
function excessOf(text: string, nesting: number): Excess | undefined {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let index = 0; index < text.length && values <= LIMITS.values; index++) {
    const code = text.charCodeAt(index);
    if (inString) {
      if (code === BACKSLASH) index++;
      else if (code === QUOTE) inString = false;
    } else if (code === QUOTE) inString = true;
    else if (code === COMMA || code === COLON) values++;
    else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      if (++depth > nesting) return "too_deep";
      if (text.charCodeAt(index + 1) !== code + TO_CLOSING) values++;
    }
  }
  return values > LIMITS.values ? "too_large" : undefined;
}

/** Half of a character, as where a sender has cut its text through an emoji. Some readers of JSON refuse all of it. */
const HALF_CHARACTER = /\\ud[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..)\\ud[c-f]/i;

/** For `JSON.parse` and `JSON.stringify`: half a character becomes the replacement character. */
export const wellFormed = (_key: string, value: unknown): unknown =>
  typeof value === "string" ? value.toWellFormed() : value;

/** Parses JSON from outside. It never throws, takes a byte-order mark, and keeps to the limits. */
export function parseJson(text: string, nesting: number = LIMITS.nesting): JsonResult {
  const fault = excessOf(text, nesting);
  if (fault) return { ok: false, fault };
  try {
    const mend = text.includes("\\u") && HALF_CHARACTER.test(text) ? wellFormed : undefined;
    return { ok: true, value: JSON.parse(text.startsWith("\ufeff") ? text.slice(1) : text, mend) };
  } catch {
    return { ok: false, fault: "malformed" };
  }
}
