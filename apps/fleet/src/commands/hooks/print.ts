import { styleText } from "node:util";
import { printable } from "@fleet/protocol";
import type { AppliedChange, FileChange, HookState, HookStatus } from "@fleet/setup";
import { askLine, isYes } from "../../shared/confirm.js";
import { paths, place } from "../../shared/context.js";

type Stream = NodeJS.WriteStream;
type Style = Parameters<typeof styleText>[0];

const VERBS = {
  planned: { create: "to create", update: "to update", delete: "to delete", none: "up to date" },
  done: { create: "created", update: "updated", delete: "deleted", none: "up to date" },
};
export const STATE_WORDS: Record<HookState, string> = {
  connected: "connected",
  partly: "partly connected",
  not_connected: "not connected",
  old_hooks: "old hooks",
  unreadable: "unreadable",
};
const DIFF_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "dim" };

const kindOf = ({ action }: FileChange): string => (action === "create" ? "update" : action);

const short = (path: string): string =>
  path.startsWith(`${place.home}/`) ? `~${path.slice(place.home.length)}` : path;

function print(stream: Stream, line: string, style?: Style): void {
  const text = printable(line);
  stream.write(`${style && stream.isTTY && stream.hasColors() ? styleText(style, text, { stream }) : text}\n`);
}

/** Rows with aligned columns, each followed by its own indented lines. */
function printTable(stream: Stream, rows: { cells: string[]; below: string[] }[]): void {
  const width = (column: number): number => Math.max(...rows.map(({ cells }) => cells[column]?.length ?? 0));
  for (const { cells, below } of rows) {
    const padded = cells.map((cell, column) => cell.padEnd(width(column))).filter(Boolean);
    print(stream, padded.join("  ").trimEnd());
    for (const line of below) print(stream, `  ${line}`);
  }
}

export function printDiffs(stream: Stream, changes: FileChange[]): void {
  for (const { file, action, diff } of changes.filter((change) => change.diff)) {
    print(stream, `--- ${action === "create" ? "/dev/null" : file}`, "bold");
    print(stream, `+++ ${action === "delete" ? "/dev/null" : file}`, "bold");
    for (const line of diff.split("\n")) print(stream, line, DIFF_STYLES[line.charAt(0)]);
    print(stream, "");
  }
}

/** A line for each agent and what becomes of its files. With `isWhole`, one for each file, and its backup. */
export function printChanges(
  stream: Stream,
  changes: (FileChange | AppliedChange)[],
  stage: keyof typeof VERBS,
  isWhole = false,
): void {
  const verbOf = ({ error, action }: FileChange): string => (error ? "left alone" : VERBS[stage][action]);
  const joins = (a: FileChange, b: FileChange): boolean =>
    a === b || (!isWhole && a.label === b.label && !a.error && !b.error && kindOf(a) === kindOf(b));
  const firsts = changes.filter((change) => changes.find((other) => joins(change, other)) === change);
  const rows = firsts.map((first) => {
    const own = changes.filter((change) => joins(first, change));
    const backups = own.flatMap((change) =>
      isWhole && "backup" in change && change.backup ? `Backup: ${short(change.backup)}` : [],
    );
    return {
      cells: [first.label, verbOf(first), `${short(first.file)}${own.length > 1 ? ` and ${own.length - 1} more` : ""}`],
      below: [...new Set(own.flatMap(({ notes }) => notes)), ...backups],
    };
  });
  printTable(stream, rows);
  if (!isWhole && changes.some((change) => "backup" in change && change.backup))
    print(stream, `Backups are in ${short(paths.backups)}.`);
}

/** Lists the changes, and asks. The diff comes only when the user wants it. */
export async function agreeTo(question: string, changes: FileChange[], showsDiff = false): Promise<boolean> {
  if (showsDiff) printDiffs(process.stderr, changes);
  printChanges(process.stderr, changes, "planned", showsDiff);
  const answer = await askLine(`${question} ${showsDiff ? "[y/N]" : "[y/N, or d for the diff]"}`);
  return answer === "d" && !showsDiff ? agreeTo(question, changes, true) : isYes(answer);
}

export function printFaults(changes: FileChange[]): void {
  for (const { error } of changes) {
    if (error) print(process.stderr, `fleet: ${error.message}${error.hint ? `\n${error.hint}` : ""}`);
  }
}

export function printSteps(status: HookStatus[]): void {
  for (const { label, userSteps } of status) {
    for (const { problem, remedy } of userSteps) print(process.stdout, `\n${label}: ${problem}.\n${remedy}`, "yellow");
  }
}

export function printStatus(status: HookStatus[]): void {
  const rows = status.map(({ label, version, found, state, file, error, userSteps, notes }) => {
    const isAbsent = !found && state === "not_connected" && userSteps.length === 0;
    const word = state === "connected" && userSteps.length > 0 ? "needs a step" : STATE_WORDS[state];
    const steps = userSteps.map(({ problem, remedy }) => `Problem: ${problem}. ${remedy}`);
    return {
      cells: [label, version ?? "", ...(isAbsent ? ["not found"] : [word, short(file)])],
      below: [...(error ? [`${error.message} ${error.hint ?? ""}`] : []), ...steps, ...notes],
    };
  });
  printTable(process.stdout, rows);
  if (status.some(({ found, state, installed }) => found && !installed && state === "not_connected")) {
    print(process.stdout, "\nRun `fleet hooks install` to connect them.");
  }
}
