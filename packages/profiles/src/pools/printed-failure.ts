import { stripVTControlCharacters } from "node:util";

/** `timeout`: it was ended for staying silent. */
export type Cause = "rate_limit" | "auth" | "api" | "timeout";

/** Only the last lines can hold the error. Earlier output is the agent's work, which may mention anything. */
const LAST_LINES = 12;

const STACK_FRAME = /^\s+at |^\s*File ".*", line \d/;
const PLACE_IN_FILE = /[\w./-]+\.[a-z]\w*(:\d+)+|\bline \d+/gi;

/** A bare number is too common to count, so it must stand beside a word that makes it a status. */
const status = (codes: string): string =>
  String.raw`(?:\b(?:error|status|status_?code|code|http(?:/[\d.]+)?|rejected|response)\W{1,4}|^\W*)(?:${codes})(?![\w-]|[.,]\d)`;

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "im");

const SIGNS: [Cause, RegExp][] = [
  [
    "rate_limit",
    anyOf(
      String.raw`(?<![\w.#/-])429(?![\w-]|[.,]\d| (?:ms|tokens|bytes|lines|tests|files)\b)`,
      String.raw`\brate[ _-]?limit(?:ed|s|_error|_exceeded)?\b|usage limit|too many requests`,
      "insufficient_quota|quota exceeded|exceeded your .*quota|credit balance is too low",
    ),
  ],
  [
    "auth",
    anyOf(status("40[13]"), "401 unauthorized|authentication[ _](?:error|failed)|(?:invalid|incorrect) api key"),
  ],
  [
    "api",
    anyOf(
      status("50[0234]|529"),
      "overloaded|service unavailable|bad gateway|gateway time-?out|internal server error",
      "connection (?:error|refused)|unable to connect|stream disconnected|request timed out|socket hang up",
      String.raw`\b(?:ECONNREFUSED|ECONNRESET|ETIMEDOUT|ENOTFOUND|EAI_AGAIN)\b`,
    ),
  ],
];

/** Finds an endpoint's failure in the end of a failed run's output. Lines that only echo `args` are ignored. */
export function printedFailure(streams: readonly string[], args: readonly string[] = []): Cause | undefined {
  const echoed = new Set(args.flatMap((arg) => arg.split("\n")));
  const words = streams
    .flatMap((stream) =>
      stripVTControlCharacters(stream)
        .split(/\r?\n/)
        .filter((line) => line.trim() && !STACK_FRAME.test(line) && !echoed.has(line))
        .slice(-LAST_LINES),
    )
    .map((line) => line.replace(PLACE_IN_FILE, ""))
    .join("\n");
  return SIGNS.find(([, sign]) => sign.test(words))?.[0];
}
