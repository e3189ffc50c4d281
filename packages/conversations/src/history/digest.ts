// A digest is all that history and usage need of one file, or of one session in a database. As bytes it is five
// lengths and then five sections, so that a reader takes only the section that it needs.

import type { HistoryFile, HistoryReading, SessionFact } from "@fleet/adapters";
import type { LimitReading } from "@fleet/protocol";

/** Raise it whenever a digest of the same file would differ, which includes a change to an adapter's `history`. */
export const DIGEST_VERSION = 2;

/** What a digest is of. */
export interface Origin extends HistoryFile {
  tool: string;
  /** The variables that lead the agent to this file. */
  env: Record<string, string>;
  /** In a database: the session. The digest without one lists the sessions. */
  part?: string;
  /** Changes whenever the file, or that session, does. */
  revision: string;
  size: number;
  bornAt: number;
  changedAt: number;
}

export interface SessionSummary extends Omit<SessionFact, "type"> {
  firstPrompt?: string;
  updatedAt: number;
  limits?: LimitReading;
}

export interface Head {
  version: number;
  origin: Origin;
  /** How far the lines have been read, and a hash of the bytes at both ends of that part. */
  offset: number;
  fingerprint: string;
  memory: HistoryReading["memory"];
  sessions: SessionSummary[];
  models: string[];
  /** The session whose prompts and answers it has. */
  speaker?: string;
  parts?: { id: string; revision: string }[];
  isDamaged: boolean;
  /** Its adapter has made something of it. */
  isKnown: boolean;
}

/** A request is these numbers. `session` and `model` are places in the head's lists. */
export const REQUEST = {
  key: 0,
  at: 1,
  session: 2,
  model: 3,
  input: 4,
  cacheRead: 5,
  cacheWrite: 6,
  cacheWrite1h: 7,
  output: 8,
  count: 9,
} as const;
export const REQUEST_LENGTH = 10;
export const REQUEST_BYTES = REQUEST_LENGTH * Float64Array.BYTES_PER_ELEMENT;

/**
 * `folded` and `texts` have a line for each prompt and answer: in the form that is searched, and as it was written.
 * `filter` is the text filter of `folded`.
 */
const SECTIONS = ["head", "requests", "filter", "folded", "texts"] as const;
export type Section = (typeof SECTIONS)[number];
const LENGTHS_BYTES = SECTIONS.length * 4;

export function encodeDigest(head: Head, rest: Record<Exclude<Section, "head">, Uint8Array[]>): Buffer {
  const sections = [[Buffer.from(JSON.stringify(head))], rest.requests, rest.filter, rest.folded, rest.texts];
  const lengths = Uint32Array.from(sections, (pieces) => pieces.reduce((sum, { length }) => sum + length, 0));
  return Buffer.concat([new Uint8Array(lengths.buffer), ...sections.flat()]);
}

/** Where a section starts and ends, from a digest's first bytes. Undefined unless the lengths add up to its size. */
export function rangeOf(section: Section, first: Buffer, size: number): { start: number; end: number } | undefined {
  if (first.length < LENGTHS_BYTES) return undefined;
  const range = { start: 0, end: 0 };
  let end = LENGTHS_BYTES;
  for (let index = 0; index < SECTIONS.length; index++) {
    if (SECTIONS[index] === section) range.start = end;
    end += first.readUInt32LE(index * 4);
    if (SECTIONS[index] === section) range.end = end;
  }
  return end === size ? range : undefined;
}

export function sectionOf(digest: Buffer, section: Section): Buffer | undefined {
  const range = rangeOf(section, digest, digest.length);
  return range && digest.subarray(range.start, range.end);
}

/** Gives the sections of one digest, or undefined if it is damaged. */
export type Sections = (section: Section) => Buffer | undefined;

/** Undefined for a digest that is damaged or of another version. */
export function parseHead(bytes: Buffer | undefined): Head | undefined {
  try {
    const head: Head = JSON.parse(bytes?.toString() ?? "");
    return head.version === DIGEST_VERSION ? head : undefined;
  } catch {
    return undefined;
  }
}
