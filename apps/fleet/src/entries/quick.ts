// The calls that status bars and scripts repeat. Nothing that this file imports may bring in zod or yargs.

import { connectToObserver } from "@fleet/observer-core/client";
import { readerThrough } from "@fleet/observer-core/internal";
import type { Session } from "@fleet/protocol";
import { ANSWER_MS } from "@fleet/protocol/internal";
import { fleetPaths } from "@fleet/system";
import { printLastAnswer } from "../commands/last/print.js";
import { printStatus, STATUS_FORMATS } from "../commands/status/print.js";
import { reportFailure } from "../shared/failure.js";
import { printJson } from "../shared/output.js";

function printerFor(args: string[]): ((sessions: Session[]) => void) | undefined {
  const is = (...words: string[]): boolean =>
    words.length === args.length && words.every((word, at) => word === args[at]);
  if (is("ls", "--json")) return (sessions) => printJson(sessions.filter(({ state }) => state !== "offline"));
  const named = STATUS_FORMATS.find((name) => is("status", "--format", name) || is("status", `--format=${name}`));
  const format = is("status") ? "text" : named;
  return format && ((sessions) => printStatus(sessions, format));
}

async function currentSessions(): Promise<Session[]> {
  const connection = await connectToObserver(fleetPaths());
  const sessions = await connection?.call("list", {}, ANSWER_MS).catch(() => undefined);
  connection?.close();
  return sessions ?? (await import("./sessions-from-files.js")).sessionsFromFiles();
}

async function printLastQuickly(selector: string): Promise<boolean> {
  const connection = await connectToObserver(fleetPaths());
  try {
    const reader = connection && (await readerThrough(connection, selector));
    if (reader) await printLastAnswer(reader);
    return reader !== undefined;
  } catch (error) {
    reportFailure(error);
    return true;
  } finally {
    connection?.close();
  }
}

/** False if the full command line has to take over: for any other words, and to explain a failure. */
export async function runQuickly(args: string[]): Promise<boolean> {
  const [command, selector = "-", ...rest] = args;
  if (command === "last") return rest.length === 0 && !selector.startsWith("-") && printLastQuickly(selector);
  const print = printerFor(args);
  const sessions = print && (await currentSessions().catch(() => undefined));
  if (sessions) print(sessions);
  return sessions !== undefined;
}
