import { printable } from "@fleet/protocol";

/** Remarks go to stderr, so that stdout has only what was asked for. */
export function printNotes(notes: Iterable<string>): void {
  for (const note of notes) process.stderr.write(`${printable(note)}\n`);
}
