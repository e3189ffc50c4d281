import { join } from "node:path";
import { listInbox, readSkipped, type SkipCause } from "@fleet/journal";
import { type Connection, connectToObserver, observerPid } from "@fleet/observer-core/client";
import { FleetError, LIMITS, type ObserverStatus } from "@fleet/protocol";
import { ANSWER_MS } from "@fleet/protocol/internal";
import { readText, systemProcesses } from "@fleet/system";
import type { SetupContext } from "../hooks/site.js";
import { counted, DEAF, fault, note, ok, type Problem, REINSTALL, RESTART, unused, type Verdict } from "./finding.js";
import { clientFile, clientProblem, hookScriptNode, nodeProblem } from "./runtime.js";

/** An observer gives up on a file that never becomes complete after one minute. */
const OVERDUE_MS = 120_000;
/** With no observer, tool events stay in the inbox until their turn ends. No single turn has this many. */
const CROWDED = 8000;
const MEGABYTE = 1024 * 1024;

const SKIPPED: Record<string, string> = {
  malformed: "cut off or not JSON",
  too_large: `over ${LIMITS.hookInputBytes / MEGABYTE} MB or two million values from a hook, or ${LIMITS.lineBytes / MEGABYTE} MB by socket or HTTP`,
  too_deep: `nested over ${LIMITS.nesting} levels deep`,
  unusable: "naming no session or event",
  unknown_tool: "from an agent that fleet has no adapter for",
} satisfies Record<SkipCause, string>;

export function checkNode(context: SetupContext): Verdict {
  const problem = nodeProblem(context);
  if (problem) return fault(problem);
  const { named, used = "" } = hookScriptNode(context);
  if (used === named) return ok(used);
  return note(
    `the Node that installed fleet, ${named}, is gone; hooks need one on their PATH, such as ${used}`,
    REINSTALL,
  );
}

export function checkClients(context: SetupContext, tools: string[]): Verdict[] {
  const problems = tools.flatMap((tool) => clientProblem(context, tool) ?? []);
  if (problems.length > 0) return problems.map(fault);
  const isOther = (tool: string): boolean => {
    const shipped = readText(join(context.runtime.bundles, "clients", `${tool}.cjs`));
    return shipped !== undefined && shipped !== readText(clientFile(context, tool));
  };
  if (tools.some(isOther)) return [note("from another version of fleet", REINSTALL)];
  return tools.length > 0 ? [ok("up to date")] : [];
}

/** Undefined if none runs. */
export async function askObserver({ paths }: SetupContext): Promise<ObserverStatus | Problem | undefined> {
  let connection: Connection | undefined;
  try {
    connection = await connectToObserver(paths);
    if (connection) return await connection.call("status", {}, ANSWER_MS);
    return observerPid(paths) === undefined ? undefined : DEAF;
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    return { problem: error.message.replace(/^The /, "the "), remedy: error.hint ?? RESTART };
  } finally {
    connection?.close();
  }
}

export function checkObserver(answer: ObserverStatus | Problem | undefined, version: string): Verdict[] {
  if (!answer) return [unused("not running; the dashboard starts it")];
  if ("problem" in answer) return [fault(answer)];
  const problems = Object.entries(answer.faults)
    // The doctor reports config.json on its own line.
    .filter(([part]) => part !== "config.json")
    .map(([part, text]) => ({ problem: `${part}: ${text}`, remedy: `Mend the cause. If the fault stays: ${RESTART}` }));
  if (answer.version !== version) {
    // Restarting that one would take its open requests away from fleet.
    const remedy =
      answer.version === "0.1.0" ? "Answer its open requests, if it has any, and run `fleet observer start`." : RESTART;
    problems.unshift({ problem: `it is version ${answer.version}, and this fleet is ${version}`, remedy });
  }
  return problems.length > 0 ? problems.map(fault) : [ok(`pid ${answer.pid}, ${counted(answer.sessions, "session")}`)];
}

export function checkInbox({ paths }: SetupContext, isRunning: boolean): Verdict {
  const files = listInbox(paths);
  const overdue = files.filter(({ writtenAt }) => Date.now() - writtenAt > OVERDUE_MS).length;
  if (isRunning && overdue > 0) {
    return fault({ problem: `the observer has left ${counted(overdue, "event")} uncollected`, remedy: RESTART });
  }
  if (files.length >= CROWDED) {
    return fault({ problem: `nothing has collected ${files.length} events`, remedy: "Run `fleet observer start`." });
  }
  if (isRunning || files.length === 0) return ok("collected");
  return ok(`${counted(files.length, "event")}, kept until a turn ends or the observer starts`);
}

export function checkSkipped({ paths }: SetupContext): Verdict {
  const lines = Object.entries(readSkipped(paths)).map(
    ([cause, count]) => `${count} skipped: ${SKIPPED[cause] ?? cause}`,
  );
  if (lines.length === 0) return ok("none skipped");
  const counts = join(paths.journal, "skipped.json");
  return note(
    lines.join("\n"),
    `If a count keeps rising, upgrade fleet or mend the sender. Delete ${counts} to count anew.`,
  );
}

/** Says nothing where /proc tells, which can't fail. */
export function checkProcesses(): Verdict[] {
  systemProcesses.read(process.pid);
  systemProcesses.folderOf(process.pid);
  const remedy =
    "Start fleet outside any sandbox, with ps and lsof on its PATH. Until then it finds no new agent by its process.";
  return systemProcesses.failures().map((problem) => fault({ problem, remedy }));
}
