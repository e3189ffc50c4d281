/** What any program can say of itself, through `fleet hook WORD` or the socket of `fleet exec`. */
export const PROGRAM_STATUSES = ["idle", "working", "blocked", "done"] as const;
export type ProgramStatus = (typeof PROGRAM_STATUSES)[number];

export const isProgramStatus = (text: string | undefined): text is ProgramStatus =>
  PROGRAM_STATUSES.some((word) => word === text);

/** The `tool` of a program that has no adapter. */
export const ANY_PROGRAM = "exec";
