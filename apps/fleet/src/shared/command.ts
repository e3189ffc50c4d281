import type { Argv } from "yargs";

/** Adds a command to the parser. Its handler imports what it needs, so that no command pays for another. */
export type Command = (parser: Argv) => unknown;
