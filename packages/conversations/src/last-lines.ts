import { statSync } from "node:fs";
import { parseJson } from "@fleet/protocol/internal";
import { readRange, unlessUnavailable } from "@fleet/system";

const CHUNK_BYTES = 256 * 1024;
/** Room for a line with a large picture in it. A longer one is passed over without being held in memory. */
const LONGEST_LINE_BYTES = 16 * 1024 * 1024;
const LINE_FEED = 10;

/** The lines of a file from its end, with null for one that is too long. No file stays open between two steps. */
function* linesBackwards(path: string, end: number): Generator<Buffer | null> {
  let [later, length] = [[] as Buffer[], 0];
  for (let start = end; start > 0; ) {
    const size = Math.min(CHUNK_BYTES, start);
    start -= size;
    let rest = readRange(path, start, size);
    for (let feed = rest.lastIndexOf(LINE_FEED); feed >= 0; feed = rest.lastIndexOf(LINE_FEED)) {
      const piece = rest.subarray(feed + 1);
      yield length > LONGEST_LINE_BYTES ? null : length === 0 ? piece : Buffer.concat([piece, ...later]);
      [later, length, rest] = [[], 0, rest.subarray(0, feed)];
    }
    length += rest.length;
    later = length > LONGEST_LINE_BYTES ? [] : [rest, ...later];
  }
  yield length > LONGEST_LINE_BYTES ? null : Buffer.concat(later);
}

/** See `TranscriptFiles.lastLines`. `onDamage` gets a sentence for each line that can't be read. */
export function* lastLines(
  path: string,
  end: number | undefined,
  onDamage: (note: string) => void,
): Generator<unknown> {
  const size = unlessUnavailable(() => statSync(path).size) ?? 0;
  let isLast = true;
  for (const line of linesBackwards(path, Math.min(size, end ?? size))) {
    const json = line && parseJson(line.toString());
    if (json?.ok) yield json.value;
    else if (isLast && line?.length) onDamage("The transcript's last line is half written, and is left out.");
    else if (line?.length !== 0) {
      onDamage("The transcript has lines that are damaged or over 16 MB. They are left out.");
      yield undefined;
    }
    isLast = false;
  }
}
