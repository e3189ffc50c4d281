import { randomUUID } from "node:crypto";
import type { Adapter } from "@fleet/adapters";
import { type Report, readInbox, readSkipped, tailJournal } from "@fleet/journal";
import type { EventInput } from "@fleet/protocol";
import { type FleetPaths, jsonLines, readRange, unlessUnavailable } from "@fleet/system";
import type { Cause } from "./printed-failure.js";

/** What the hooks and the transcript of one run have told. */
export interface RunOutcome {
  /** How its last turn ended. Undefined if it had none, or the end was not heard. */
  outcome: Exclude<Cause, "timeout"> | "done" | "interrupted" | undefined;
  /** `unreported`: no hook spoke of the run. `gap`: some hook's input was unreadable meanwhile. */
  tools: "none" | "started" | "unreported" | "gap";
}

export interface RunWatch {
  /** For the agent's environment. Its hooks pass them on. */
  env: Record<string, string>;
  read(pid: number | undefined): RunOutcome;
}

const TRANSCRIPT_END_BYTES = 512 * 1024;
const WORK = new Set(["PreToolUse", "PostToolUse", "Request", "SubagentStart"]);
const TURN_EDGES = new Set(["UserPromptSubmit", "Stop", "StopFailure", "Interrupt"]);

const byTime = (a: EventInput, b: EventInput): number => (a.timestamp ?? 0) - (b.timestamp ?? 0);

function transcriptEvents(adapter: Adapter, path: string | null | undefined): EventInput[] {
  const source = adapter.evidence?.transcript;
  if (!source || !path) return [];
  const bytes = unlessUnavailable(() => readRange(path, -TRANSCRIPT_END_BYTES));
  return bytes ? [...jsonLines(bytes)].flatMap((line) => source.read(line)) : [];
}

function outcomeOf(events: EventInput[]): RunOutcome["outcome"] {
  const last = events.toSorted(byTime).findLast(({ event, agent_id }) => TURN_EDGES.has(event) && !agent_id);
  if (last?.event === "Stop") return "done";
  if (last?.event === "Interrupt") return "interrupted";
  if (last?.event !== "StopFailure") return undefined;
  return last.reason === "rate_limit" || last.reason === "auth" ? last.reason : "api";
}

/** Call it before the launch. It reads fleet's files and the transcript itself, so it needs no observer. */
export function watchRun(paths: FleetPaths, adapters: readonly Adapter[], adapter: Adapter): RunWatch {
  const id = randomUUID();
  const startedAt = Date.now();
  const news = tailJournal(paths);
  const journalled: Report[] = [];
  const unreadableIn = (inbox: object[]): number =>
    Object.values(readSkipped(paths)).reduce((sum, count) => sum + count, 0) +
    inbox.filter((item) => "skipped" in item).length;
  const unreadableBefore = unreadableIn([...readInbox(paths, adapters)]);

  function read(pid: number | undefined): RunOutcome {
    // A hook script from an earlier release doesn't pass the id on.
    const isOfRun = ({ via, env, ppid, timestamp }: Report): boolean =>
      via === "hook" && (env?.FLEET_RUN_ID ? env.FLEET_RUN_ID === id : ppid === pid && timestamp >= startedAt);
    // The inbox comes first: an event that is collected meanwhile is then seen twice, and not never.
    const inbox = [...readInbox(paths, adapters)];
    for (const entry of news()) if (isOfRun(entry)) journalled.push(entry);
    const waiting = inbox.flatMap((item) => ("reports" in item ? item.reports.filter(isOfRun) : []));
    const all = [...journalled, ...waiting].sort(byTime);

    // Agents that the run starts inherit its id, so match by pid. Behind a wrapper script, take the first to report.
    const first = all.find(({ ppid }) => ppid === pid) ?? all.find(({ tool }) => tool === adapter.name);
    const own = all.filter(({ ppid, session_id }) => ppid === first?.ppid || session_id === first?.session_id);
    const path = own.findLast((event) => event.transcript_path && !event.agent_id)?.transcript_path;
    // A resumed session's transcript also holds its earlier runs.
    const written = transcriptEvents(adapter, path).filter(({ timestamp }) => (timestamp ?? 0) >= startedAt);

    const outcome = outcomeOf([...own, ...written]);
    if ([...all, ...written].some(({ event }) => WORK.has(event))) return { outcome, tools: "started" };
    if (own.length === 0) return { outcome, tools: "unreported" };
    return { outcome, tools: unreadableIn(inbox) > unreadableBefore ? "gap" : "none" };
  }

  return { env: { FLEET_RUN_ID: id }, read };
}
