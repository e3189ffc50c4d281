import { duration, placeOf } from "@fleet/presentation";
import type { PastSession } from "@fleet/protocol";
import { cut, dim, gap, type Line, span } from "./line.js";
import { columns } from "./table.js";

const SHORTEST_ID = 8;
const LONGEST_PLACE = 28;

/** The passage that a search has found, unless that is the title. */
export function passageLine({ match, matchIn, matchWords = "" }: PastSession): Line[] {
  if (match === null || matchIn === "title") return [];
  const at = match.indexOf(matchWords);
  const words = span(matchWords, { bold: true, colour: "yellow" });
  return [
    [
      dim(`${matchIn === "prompt" ? "You" : "It"}: ${match.slice(0, at)}`),
      words,
      dim(match.slice(at + matchWords.length)),
    ],
  ];
}

/** Some ids begin with their time, so it can take more of them to tell two apart. */
function idLengths(ids: readonly string[]): Map<string, number> {
  const shared = (a: string, b = ""): number =>
    [...a].findIndex((letter, index) => letter !== b[index]) + 1 || a.length;
  const sorted = ids.toSorted();
  return new Map(
    sorted.map((id, at) => [
      id,
      Math.max(
        /^[\da-f]{8}-[\da-f]{4}-7|^\w+_/.test(id) ? 13 : SHORTEST_ID,
        shared(id, sorted[at - 1]),
        shared(id, sorted[at + 1]),
      ),
    ]),
  );
}

export function pastSessionTable(
  sessions: readonly PastSession[],
  now: number,
  width = Number.POSITIVE_INFINITY,
): Line[] {
  const lengths = idLengths(sessions.map(({ sessionId }) => sessionId));
  const [heading = [], ...rows] = columns(
    [
      ["ID", "AGENT", "AGE", "PROJECT", "TITLE"].map((title) => [dim(title)]),
      ...sessions.map((past) => [
        [span(past.sessionId.slice(0, lengths.get(past.sessionId)))],
        [span(past.tool)],
        [span(duration(now - past.updatedAt).padStart(3))],
        cut([span(placeOf(past))], Math.min(LONGEST_PLACE, Math.floor(width / 4))),
        [span(past.title)],
      ]),
    ],
    width,
  );
  return [
    heading,
    ...sessions.flatMap((past, index) => [
      rows[index] ?? [],
      ...passageLine(past).map((line) => cut([gap(2), ...line], width)),
    ]),
  ];
}
