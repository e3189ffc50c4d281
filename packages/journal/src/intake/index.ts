import type { Adapter, HookInput, ProcessRole } from "@fleet/adapters";
import { defaultAdapter, describeCall, replacesSession } from "@fleet/adapters/internal";
import { type EventInput, type FleetEvent, type ProcessId, parseEvent } from "@fleet/protocol";
import { isOtherSpace, type ProcessInfo, type Project, projectOf, systemProcesses } from "@fleet/system";
import { StopCheck } from "../evidence/stop-check.js";
import { tmuxServerOf } from "../evidence/tmux-server.js";
import type { SkipCause } from "../inbox/files.js";
import { CANONICAL, type InboxHeader } from "../inbox/format.js";
import { addProject, completeRequest, completeStop, type Report } from "./complete.js";
import { hadOwnHooks } from "./repeated-hooks.js";
import { roleOf } from "./role.js";
import { testReport } from "./test-event.js";

export interface Intake {
  /** The events in a hook's input. `foreign`: another agent wrote it, and its adapter isn't here. */
  fromHook(header: InboxHeader, payload: unknown, timestamp: number): Report[] | SkipCause | "foreign";
  /** A canonical event from a socket or a session file. Undefined if it is unusable. */
  fromOutside(value: unknown, via: string, now: number): Report | undefined;
}

interface Origin {
  process: ProcessId | null;
  role?: ProcessRole;
  /** A later event may give it another role. */
  isAmbiguous?: boolean;
}

// File times are coarse, and `ps` gives whole seconds.
const START_SLACK_MS = 1000;
const HOOK_DELAY_MS = 10_000;
export const WITHOUT_TRUSTED_FIELDS = {
  host: null,
  mirror: null,
  process: null,
  in_daemon: null,
  from: null,
  env: null,
  terminal: null,
  project: null,
  branch: null,
  checkout: undefined,
  commit: undefined,
  changes: undefined,
  began_dirty: undefined,
  unconfirmed: undefined,
  reviewed: undefined,
  beside: undefined,
  lost: undefined,
  parent: undefined,
  viewer: undefined,
};
const TRUSTED_BLANKS = Object.entries(WITHOUT_TRUSTED_FIELDS);

/** Prefers the agent's own timestamp for ordering, unless it is too far from the file's time to be trusted. */
const timeOf = ({ timestamp }: EventInput, writtenAt: number): number =>
  timestamp && Math.abs(writtenAt - timestamp) < HOOK_DELAY_MS ? Math.min(timestamp, Date.now()) : writtenAt;

function remembered<Key, Value>(lookUp: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, lookUp(key))).get(key) as Value;
}

function terminalVariables(event: FleetEvent): Record<string, string> | null {
  const pairs = Object.entries({ TERM_PROGRAM: event.term_program, ITERM_SESSION_ID: event.iterm_session_id });
  const set = pairs.filter((pair): pair is [string, string] => Boolean(pair[1])).map(([k, v]) => [k, v.slice(0, 256)]);
  return set.length > 0 ? Object.fromEntries(set) : null;
}

/** The profile named in the environment. An agent started by another kind of agent inherits it, and it is ignored. */
export const profileIn = (env: Record<string, string>, tool: string): string | undefined =>
  (env.FLEET_MODEL_TOOL ?? tool) === tool ? env.FLEET_MODEL_NAME : undefined;

/** The adapter that a hook names, unless another agent has run that hook. */
export function adapterFor(adapters: readonly Adapter[], tool: string, input: HookInput): Adapter | undefined {
  const named = adapters.find(({ name }) => name === tool);
  if (named?.recognizes?.(input) !== false) return named;
  return adapters.find((adapter) => adapter.recognizes?.(input));
}

/** Turns input into events. It remembers what it looks up, so make one for each batch. */
export function createIntake(adapters: readonly Adapter[], processes = systemProcesses): Intake {
  const processAt = remembered<number, ProcessInfo | undefined>(processes.read);
  const projectAt = remembered<string, Project>(projectOf);
  const adapterNamed = (name: string | null): Adapter | undefined => adapters.find((adapter) => adapter.name === name);

  function originOf(pid: number | null, at: number, adapter: Adapter | undefined): Origin {
    // Pids 1 and 2 come from a sandbox's own pid namespace, and mean nothing here.
    if (pid === null || pid <= 2) return { process: null };
    const info = processAt(pid);
    if (!info && processes.isUnknown(pid)) return { process: null };
    const role = info && roleOf(adapter, info, processes);
    // For an untested adapter the pid may be a shell around the hook, whose exit would look like a crash.
    if (adapter?.untested && !role) return { process: null };
    // No live process has this start, so the session goes offline at the first check.
    if (!info || info.startedAt > at + START_SLACK_MS) return { process: { pid, start: "gone" } };
    const isUnknown = role === "shared" || info.argv.length === 0;
    return { process: isUnknown ? null : { pid, start: info.start }, role, isAmbiguous: "argvWithPrompt" in info };
  }

  function finish(event: Report, adapter: Adapter | undefined, { process, role, isAmbiguous }: Origin): Report {
    event.process = process;
    event.headless ??= role === "headless" || (isAmbiguous && role === "agent" ? false : null);
    event.replaces ??= replacesSession(event, role) || null;
    describeCall(event, adapter);
    addProject(event, projectAt);
    return event;
  }

  function fromOutside(value: unknown, via: string, now: number): Report | undefined {
    const event = parseEvent(value);
    if (!event?.session_id) return undefined;
    const tool = event.tool || defaultAdapter(adapters)?.name || "unknown";
    const timestamp = Math.min(event.timestamp ?? now, now);
    // Adding the fields that it lacks would make V8 keep the event in a slow form.
    for (const [name, blank] of TRUSTED_BLANKS) if (name in event) Reflect.set(event, name, blank);
    const report = Object.assign(event, { tool, session_id: event.session_id, timestamp, via });
    Object.assign(report, { env: terminalVariables(event) });
    // An old client's `ppid` is often a shell that has exited. It counts only if it is the agent itself.
    const adapter = adapterNamed(tool);
    const origin = originOf(event.ppid, timestamp, adapter);
    return finish(report, adapter, origin.role ? origin : { process: null });
  }

  function fromHook(written: InboxHeader, payload: unknown, timestamp: number): ReturnType<Intake["fromHook"]> {
    const isForeign = isOtherSpace(written.space);
    const header = isForeign ? { ...written, pid: null, ppid: null } : written;
    if (header.tool === CANONICAL) {
      const report = fromOutside(isForeign ? { ...Object(payload), ppid: null } : payload, "socket", timestamp);
      return report ? [report] : "unusable";
    }
    const test = testReport(header.tool, payload, timestamp);
    if (test) return adapterNamed(header.tool) ? [test] : "foreign";
    const { HOME: home = "", ...env } = header.env;
    const input = { payload, event: header.event, home, env };
    const adapter = adapterFor(adapters, header.tool, input);
    if (!adapter) return "foreign";
    const startedAt = Math.min((header.ppid && processAt(header.ppid)?.startedAt) || timestamp, timestamp);
    if (adapter.name !== header.tool && hadOwnHooks(adapter, input, startedAt + START_SLACK_MS)) return [];
    const origin = originOf(header.ppid, timestamp, adapter);
    // A shared daemon has the variables of whichever terminal started it.
    const own = origin.role === "shared" ? {} : env;
    const context = {
      tool: adapter.name,
      via: "hook",
      in_daemon: origin.role === "shared" || null,
      pid: header.pid,
      ppid: header.ppid,
      env: own,
      term_program: own.TERM_PROGRAM,
      iterm_session_id: own.ITERM_SESSION_ID,
      fleet_model_name: profileIn(own, adapter.name),
    };
    const events = adapter
      .normalize(input)
      ?.map((event) => parseEvent({ ...event, ...context, timestamp: timeOf(event, timestamp) }));
    if (!events?.every((event): event is Report => Boolean(event?.session_id))) return "unusable";
    if (header.tmux === "gone" && !isForeign && tmuxServerOf(own))
      for (const event of events) if (event.event === "SessionEnd") event.lost = true;
    const request = events.find(({ event }) => event === "Request");
    if (request && header.request) request.request_id = header.request;
    for (const event of events) completeStop(finish(event, adapter, origin), adapter);
    const stop = events.find(({ event, agent_id }) => event === "Stop" && agent_id === null);
    if (stop && origin.process?.start !== "gone") {
      const { session_id: sessionId, transcript_path: transcriptPath, timestamp: stoppedAt } = stop;
      const session = { sessionId, place: { home, env }, hookParent: header.ppid, transcriptPath, stoppedAt };
      if (new StopCheck(adapter, processes, session).timeLeft() !== 0) stop.unconfirmed = true;
    }
    if (request) completeRequest(request, adapter);
    const canWait = adapter.hooks?.events.some(({ name, role }) => name === header.event && role === "request");
    if (request && canWait) request.hides_prompt = adapter.answers?.hook?.hidesPrompt(request);
    return events;
  }

  return { fromHook, fromOutside };
}
