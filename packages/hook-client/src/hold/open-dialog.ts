import type { Adapter } from "@fleet/adapters";
import { createIntake, type InboxHeader, listInbox, type Report, readInbox, roleOf, tailJournal } from "@fleet/journal";
import type { FleetEvent } from "@fleet/protocol";
import { type FleetPaths, pidExists, systemProcesses } from "@fleet/system";
import { notWaitingSince } from "../agent-status.js";

/** An agent may write that it is busy just before it writes that it waits. */
const STATUS_SETTLES_MS = 250;
const ENDS_ALL_REQUESTS = new Set(["Stop", "StopFailure", "Interrupt", "SubagentStop", "ToolsSettled", "SessionEnd"]);

function ends(request: Report, later: FleetEvent): boolean {
  const isSameAgent = later.session_id === request.session_id && later.agent_id === request.agent_id;
  if (!isSameAgent || (later.timestamp ?? 0) <= request.timestamp) return false;
  if (later.event !== "PostToolUse" && later.event !== "RequestResolved") return ENDS_ALL_REQUESTS.has(later.event);
  if (later.request_id !== null) return later.request_id === request.request_id;
  return later.tool_use_id && request.tool_use_id
    ? later.tool_use_id === request.tool_use_id
    : later.summary === request.summary;
}

/** Each call gives the events that have come since the last. It takes nothing out of the inbox. */
function followEvents(paths: FleetPaths, adapter: Adapter, since: number): () => FleetEvent[] {
  const journal = tailJournal(paths, since);
  let known = new Set<string>();
  return () => {
    const files = listInbox(paths).filter(({ writtenAt }) => writtenAt >= since);
    const fresh = files.filter(({ id }) => !known.has(id));
    known = new Set(files.map(({ id }) => id));
    // Read the inbox first. An event that is collected meanwhile is then seen twice instead of being missed.
    const waiting = [...readInbox(paths, [adapter], false, fresh)];
    return [...waiting.flatMap((item) => ("reports" in item ? item.reports : [])), ...journal()];
  };
}

/**
 * For a request whose agent shows its own dialog while the hook waits: a function that tells, with no observer, whether
 * that dialog is still open. Undefined for any other request, since waiting would hold its agent up.
 */
export function watchDialog(
  paths: FleetPaths,
  adapter: Adapter,
  header: InboxHeader,
  payload: unknown,
): (() => boolean) | undefined {
  const reports = createIntake([adapter]).fromHook(header, payload, Math.floor(performance.timeOrigin));
  const request = typeof reports === "string" ? undefined : reports.find(({ event }) => event === "Request");
  const agent = request?.process;
  if (!request || !agent || request.headless || request.hides_prompt !== false) return undefined;
  const info = systemProcesses.read(agent.pid);
  if (adapter.processRole && !(info && roleOf(adapter, info, systemProcesses) === "agent")) return undefined;

  const { HOME: home = "", ...env } = header.env;
  const newEvents = followEvents(paths, adapter, request.timestamp);
  function hasMovedOn({ pid }: { pid: number }, askedAt: number): boolean {
    const since = notWaitingSince(adapter, pid, { home, env }) ?? 0;
    return since > askedAt && Date.now() - since > STATUS_SETTLES_MS;
  }
  return () =>
    pidExists(agent.pid) && !hasMovedOn(agent, request.timestamp) && !newEvents().some((event) => ends(request, event));
}
