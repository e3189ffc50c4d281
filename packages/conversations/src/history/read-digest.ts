import { createHash } from "node:crypto";
import { closeSync, constants, openSync, readSync } from "node:fs";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { HistorySource } from "@fleet/adapters";
import { readRange, readText } from "@fleet/system";
import { loadSqlite } from "../sqlite.js";
import { type Origin, parseHead, sectionOf } from "./digest.js";
import { DigestBuilder } from "./digest-builder.js";

const CHUNK_BYTES = 512 * 1024;
const LONGEST_LINE_BYTES = 16 * 1024 * 1024;
const LINE_START_BYTES = 500;
const FINGERPRINT_BYTES = 4096;
const LINE_FEED = 10;
const FILES = { text: readText };

/** Tells a file that has only grown from one that was rewritten, without reading all of it again. */
function fingerprintOf(path: string, end: number): string {
  const length = Math.min(end, FINGERPRINT_BYTES);
  return createHash("sha1")
    .update(readRange(path, 0, length))
    .update(readRange(path, end - length, length))
    .digest("base64");
}

/** False if the line is no JSON. */
function takeLine(source: HistorySource, builder: DigestBuilder, line: Buffer): boolean {
  const { head } = builder;
  if (line.length === 0 || source.ignoredLines?.test(line.toString("latin1", 0, LINE_START_BYTES))) return true;
  let value: unknown;
  try {
    value = JSON.parse(line.toString().trim());
  } catch {
    return false;
  }
  // A string would pass for a small file's text.
  if (typeof value !== "object") return true;
  for (const fact of source.read?.(value, { path: head.origin.path, memory: head.memory }, FILES) ?? [])
    builder.add(fact);
  return true;
}

/** Other work runs between two chunks. A half-written last line is left for the next time. */
async function readLines(source: HistorySource, builder: DigestBuilder): Promise<void> {
  const { head } = builder;
  // A pipe may have taken the file's place, and must not block.
  const file = openSync(head.origin.path, constants.O_RDONLY | constants.O_NONBLOCK);
  let [buffer, filled, isTooLong] = [Buffer.allocUnsafe(Math.min(CHUNK_BYTES, head.origin.size + 1)), 0, false];
  try {
    for (;;) {
      const bytesRead = readSync(file, buffer, filled, buffer.length - filled, head.offset + filled);
      if (bytesRead === 0) break;
      const bytes = buffer.subarray(0, filled + bytesRead);
      let start = 0;
      for (let end = bytes.indexOf(LINE_FEED, filled); end >= 0; end = bytes.indexOf(LINE_FEED, start)) {
        if (!isTooLong && !takeLine(source, builder, bytes.subarray(start, end))) head.isDamaged = true;
        start = end + 1;
        isTooLong = false;
      }
      if (bytes.length - start >= LONGEST_LINE_BYTES) [start, isTooLong, head.isDamaged] = [bytes.length, true, true];
      if (bytes.length - start === buffer.length) buffer = Buffer.allocUnsafe(buffer.length * 2);
      filled = bytes.copy(buffer, 0, start);
      head.offset += start;
      await letOthersRun();
    }
    const rest = buffer.subarray(0, filled);
    if (rest.at(-1) === "}".charCodeAt(0) && takeLine({ ...source, ignoredLines: undefined }, builder, rest))
      head.offset += filled;
  } finally {
    closeSync(file);
  }
  head.fingerprint = fingerprintOf(head.origin.path, head.offset);
}

function hasOnlyGrown(origin: Origin, earlier: Buffer): boolean {
  const head = parseHead(sectionOf(earlier, "head"));
  if (!head || origin.kind !== "lines" || origin.size <= head.origin.size || origin.bornAt !== head.origin.bornAt)
    return false;
  return fingerprintOf(origin.path, head.offset) === head.fingerprint;
}

async function fill(source: HistorySource, builder: DigestBuilder): Promise<void> {
  const { path, kind, part } = builder.head.origin;
  if (kind === "lines") return readLines(source, builder);
  if (kind === "text") {
    for (const fact of source.read?.(readText(path) ?? "", { path, memory: {} }, FILES) ?? []) builder.add(fact);
    return;
  }
  const files = { query: await loadSqlite() };
  builder.head.isKnown = true;
  if (part === undefined) builder.head.parts = source.database?.sessions(path, files);
  else for (const fact of source.database?.read(path, part, files) ?? []) builder.add(fact);
}

/** Reads what is new in a file. It never throws: what can't be read makes the digest a damaged one. */
export async function readDigest(
  source: HistorySource,
  origin: Origin,
  earlier: Buffer | undefined,
  keepsText: boolean,
): Promise<Buffer> {
  let builder = new DigestBuilder(origin, undefined, keepsText);
  try {
    if (earlier && hasOnlyGrown(origin, earlier)) builder = new DigestBuilder(origin, earlier, keepsText);
    await fill(source, builder);
  } catch {
    // The cause may pass, such as a missing permission, so it is read anew the next time.
    Object.assign(builder.head, { isDamaged: true, fingerprint: "", origin: { ...origin, revision: "" } });
  }
  return builder.encode();
}
