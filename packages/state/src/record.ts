import type {
  ChangeCounts,
  Evidence,
  JournalEntry,
  LimitReading,
  ProcessId,
  Reason,
  RequestDetail,
  RequestKind,
  SentPrompt,
  Session,
  SessionUsage,
  State,
  Terminal,
  ToolCall,
  Turn,
} from "@fleet/protocol";

/** Raise it whenever the reducer's output changes, so that older snapshots are rebuilt from the journal. */
export const RECORD_VERSION = 10;

export interface RunningCall extends ToolCall {
  /** Its own identity, since not every agent gives calls an id. */
  seq: number;
  /** The kind of request that a dialog about this call would be. Null for a plain permission. */
  asks: RequestKind | null;
  /** The call in full, from an agent whose requests say too little of their calls. */
  detail: RequestDetail | null;
  /** The files that it would change, by absolute path. */
  paths: string[];
}

/** The checkout that a session works in, and how that stood when the session began. */
interface Workplace {
  checkout: string;
  /** Empty if there was no commit yet. Null if fleet has not seen it. */
  commit: string | null;
  /** The commit was first seen after the session had already worked. */
  isLate: boolean;
  /** Null until an observer has looked. */
  beganDirty: boolean | null;
}

export interface PendingRequest {
  id: string;
  /** The id under which its dialog was first known. */
  firstId: string;
  kind: RequestKind;
  summary: string;
  detail: RequestDetail | null;
  /** The folder where it would run. */
  cwd: string | null;
  /** The `via` of the event that told of it. */
  via: string | null;
  /** Whether its hook would hide the agent's prompt by waiting for an answer. Null if no hook can wait for it. */
  hidesPrompt: boolean | null;
  agentId: string | null;
  /** The agent's own id for it. */
  agentRequestId?: string;
  /** The `seq` of the call that it is about. */
  call: number | null;
  since: number;
  /** Only the fact of a dialog is known, not its subject. */
  inferred: boolean;
  outlastsTurn: boolean;
  /** The agent's calls neither wait for it nor end it. */
  outlastsCall?: boolean;
  /** The agent's own reviewer may decide it without the user. */
  isReviewed?: boolean;
  /** The type of the answer that the user has sent. */
  sent: string | null;
}

/** One of a session's processes, with what belongs to that process alone. */
export type SessionProcess = { process: ProcessId } & Pick<
  SessionRecord,
  "hookParent" | "headless" | "env" | "terminal"
>;

/**
 * All that the reducer knows of a session. A step of the reducer works on a shallow copy, and replaces the arrays and
 * objects in it rather than changing them. Every time is named `at`, `since` or `…At`.
 */
export interface SessionRecord {
  id: string;
  sessionId: string;
  tool: string;
  host: string | null;
  /** For a session of another machine's observer: its row there. */
  mirror: Session | null;
  cwd: string | null;
  project: string | null;
  branch: string | null;
  /** The user's name for it, given to its agent or to `fleet exec`. */
  title: string | null;
  /** The user's name for it, given in fleet. */
  givenTitle: string | null;
  agentTitle: string | null;
  firstPrompt: string | null;
  formerNames: string[];
  /** Null outside a checkout, and for a session that is known only from reports, whose paths can't be trusted. */
  workplace: Workplace | null;
  /** The files that its calls have changed, by absolute path. */
  touched: string[];
  /** Null from the start of a turn until an observer has counted them after its end. */
  changes: ChangeCounts | null;
  model: string | null;
  profile: string | null;
  permissionMode: string | null;
  /** The modes other than `plan` in which its turns began or ended, the latest last. */
  modesUsed: string[];
  transcriptPath: string | null;
  /** A report on a socket named that file, and not the agent itself. */
  isTranscriptReported: boolean;
  headless: boolean;
  process: ProcessId | null;
  /** The other processes that have it open. The one that has worked last is `process`. */
  otherProcesses: SessionProcess[];
  /** The process that shows it, if it runs in the background. */
  viewer: ProcessId | null;
  /** The session whose agent started its process. */
  parent: string | null;
  /** The process that runs its hooks. */
  hookParent: number | null;
  inDaemon: boolean;
  env: Record<string, string>;
  terminal: Terminal | null;

  /** fleet's hooks report it. False again once a turn begins without them. */
  hooked: boolean;
  /** A hook has reported one of its calls. Until then they are read from its transcript. */
  reportsCalls: boolean;
  /** It reports when work begins. claude-code-fleet's client reports only ends. */
  reportsStarts: boolean;
  startedAt: number;
  updatedAt: number;
  /** When the main agent's turn last began or ended. An older event is late, and changes no state. */
  turnEdgeAt: number;
  /** When the main agent last began work or paused for its subagents. An older end belongs to an earlier turn. */
  lastWorkAt: number;
  /** When any of its agents last began work, or it was resumed. Older evidence that it is idle is ignored. */
  busyAt: number;
  /** The latest closed requests. A null summary means that the answer arrived before the request's own event. */
  answered: { summary: string | null; at: number }[];
  /** The latest start or end of a turn was inferred from evidence, so an explicit event may correct it. */
  inferred: boolean;
  /** The main agent has stopped, and its turn stays open for its subagents or until the stop is confirmed. */
  hasStopped: boolean;
  isStopUnconfirmed: boolean;

  /** The last one is open while its `endedAt` is null. */
  turns: Turn[];
  turnCount: number;
  /** The latest prompts that fleet has sent. `opening` is how each is known when it arrives. */
  prompts: (SentPrompt & { opening: string; isSteer: boolean })[];
  running: RunningCall[];
  requests: PendingRequest[];
  /** `isListed`: only a `Stop` has named it. */
  subagents: { id: string; startedAt: number; isListed?: boolean }[];
  background: string[];
  usage: SessionUsage | null;
  /** Its agent reports its usage itself, so its transcript need not be read for that. */
  reportsUsage: boolean;
  limits: LimitReading | null;
  endedSubagents: { id: string; at: number }[];
  /** The reason to show while the session is idle or failed. */
  outcome: Reason;
  end: { at: number; cause: "exited" | "crash" | "replaced" } | null;
  /** It ended because its tmux server or its machine went down. */
  isLost: boolean;
  prompt: string | null;
  lastMessage: string | null;
  /** The closing question of `lastMessage`, if that is cut. */
  question: string | null;
  /** A question that was asked without waiting, and was still open at the turn's end. */
  unanswered: string | null;
  error: string | null;
  seen: boolean;
  muted: boolean;

  state: State;
  reason: Reason | null;
  since: number;
  evidence: Evidence[];
}

/** The most calls, and the most subagents, that a record follows at once. */
export const MOST_AT_ONCE = 100;

export const sessionKey = ({
  host,
  tool,
  session_id,
}: {
  host?: string | null;
  tool: string;
  session_id: string;
}): string => `${host ? `${host}/` : ""}${tool}:${session_id}`;

/** The session id of an agent's process that hasn't said who it is. */
export const foundSessionId = (pid: number): string => `pid-${pid}`;

export const sameProcess = (a: ProcessId | null, b: ProcessId | null): boolean =>
  a !== null && a.pid === b?.pid && a.start === b.start;

/** Appends an item, and drops the oldest so that at most `most` remain. */
export const appended = <T>(items: readonly T[], item: T, most: number): T[] => [...items.slice(1 - most), item];

export function newRecord(entry: JournalEntry): SessionRecord {
  return {
    id: sessionKey(entry),
    sessionId: entry.session_id,
    tool: entry.tool,
    host: entry.host,
    mirror: null,
    cwd: null,
    project: null,
    branch: null,
    title: null,
    givenTitle: null,
    agentTitle: null,
    firstPrompt: null,
    formerNames: [],
    workplace: null,
    touched: [],
    changes: null,
    model: null,
    profile: null,
    permissionMode: null,
    modesUsed: [],
    transcriptPath: null,
    isTranscriptReported: false,
    headless: false,
    process: null,
    otherProcesses: [],
    viewer: null,
    parent: null,
    hookParent: null,
    inDaemon: false,
    env: {},
    terminal: null,
    hooked: false,
    reportsCalls: false,
    reportsStarts: false,
    startedAt: entry.timestamp,
    updatedAt: entry.timestamp,
    turnEdgeAt: 0,
    lastWorkAt: 0,
    busyAt: 0,
    answered: [],
    inferred: false,
    hasStopped: false,
    isStopUnconfirmed: false,
    turns: [],
    turnCount: 0,
    prompts: [],
    running: [],
    requests: [],
    subagents: [],
    background: [],
    usage: null,
    reportsUsage: false,
    limits: null,
    endedSubagents: [],
    outcome: "new",
    end: null,
    isLost: false,
    prompt: null,
    lastMessage: null,
    question: null,
    unanswered: null,
    error: null,
    seen: true,
    muted: false,
    state: "idle",
    reason: null,
    since: entry.timestamp,
    evidence: [],
  };
}

export type Step = (session: SessionRecord, entry: JournalEntry) => void;

export const isTurnOpen = (session: SessionRecord): boolean => session.turns.at(-1)?.endedAt === null;

export const summaryOf = (entry: JournalEntry): string => entry.summary ?? entry.tool_name ?? "a tool";

/** Where either side has no id, a call is known by its agent and its summary. */
export function isCallOf(call: ToolCall, entry: JournalEntry): boolean {
  if (call.id !== null && entry.tool_use_id !== null) return call.id === entry.tool_use_id;
  return call.agentId === entry.agent_id && call.summary === summaryOf(entry);
}

export const isAtRest = ({ state }: SessionRecord): boolean => state === "idle" || state === "failed";

/** The reasons for which a turn fails, other than a crash. */
export const FAILURES: readonly Reason[] = ["rate_limit", "auth", "billing", "api"];
