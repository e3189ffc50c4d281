import { FleetError } from "@fleet/protocol";
import { parseDuration } from "@fleet/protocol/internal";
import type { Argv } from "yargs";

/** yargs makes an array of an option that is given twice. */
export const last = <T extends string>(value: T | T[]): T => (Array.isArray(value) ? (value.at(-1) as T) : value);

/** In milliseconds. */
export function durationOption(flag: string, value: string | string[]): number {
  const duration = parseDuration(last(value));
  if (duration !== undefined) return duration;
  throw new FleetError(`--${flag} takes a duration, and "${last(value)}" is none.`, {
    hint: "Write it as 30s, 10m or 1h30m.",
    exitCode: 2,
  });
}

export const SELECTOR_HELP = "A name, title, branch or folder, the start of an id, or a tmux pane (%3)";

export const withSelector = (command: Argv) =>
  command.positional("session", { type: "string", demandOption: true, describe: SELECTOR_HELP });

/** For a command that ends in the user's own words, which may start with a dash. */
export const withFreeWords = <T>(command: Argv<T>): Argv<T> =>
  command.parserConfiguration({ "populate--": true, "parse-positional-numbers": false, "nargs-eats-options": true });

/** The words before `--`, and those after it. */
export const allWords = (before: readonly string[], argv: Record<string, unknown>): string[] => [
  ...before,
  ...((argv["--"] as string[] | undefined) ?? []),
];

export const wrongUsage = (message: string, hint = "Add --help to see the usage."): FleetError =>
  new FleetError(message, { hint, exitCode: 2 });

/** The time from which `--since` counts. A date, or a number of days, starts at a local midnight. */
export function sinceOption(value: string | string[]): number {
  const words = last(value).trim();
  const date = /^\d{4}-\d\d-\d\d$/.test(words) ? new Date(`${words}T00:00`).getTime() : Number.NaN;
  if (!Number.isNaN(date)) return date;
  const duration = parseDuration(words);
  if (duration === undefined)
    throw new FleetError(`--since takes a duration or a date, and "${words}" is neither.`, {
      hint: "Write it as 12h, 7d or 2026-12-01.",
      exitCode: 2,
    });
  const start = new Date(Date.now() - duration);
  return /^\d+ ?d$/i.test(words) ? start.setHours(0, 0, 0, 0) : start.getTime();
}
