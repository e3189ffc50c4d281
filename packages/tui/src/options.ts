import type { Connection } from "@fleet/observer-core/client";
import type { PastSession, Session, UsageGrouping, UsageReport } from "@fleet/protocol";

export interface Problem {
  problem: string;
  remedy: string;
}

export interface AgentSetup {
  /** The adapter's name. With it, problems are shown only while a session of that agent is listed. */
  tool?: string;
  label: string;
  found: boolean;
  connected: boolean;
  /** In words, such as "not connected". */
  state: string;
  file: string;
  /** What keeps installed hooks from working. */
  problems: Problem[];
}

export interface Survey {
  agents: AgentSetup[];
  /** A sentence or two on what was found of claude-code-fleet. */
  predecessor?: string;
}

export interface SetupChange {
  label: string;
  file: string;
  /** Empty when the file needs no change. */
  diff: string;
  notes: string[];
  /** Writes the change, and sends a test event through it. Resolves to what is left for the user to do. */
  apply(): Promise<Problem[]>;
}

export interface SetupActions {
  /** Called every few seconds, so it starts no agent. */
  survey(sessions?: readonly Session[]): Survey;
  /** The warnings that the user has dismissed. Without it, they come back with the next dashboard. */
  dismissed?: { read(): string[]; write(warnings: string[]): void };
  plan(): Promise<SetupChange[]>;
}

/** Runs something that needs the terminal, while the dashboard steps aside. */
export type HandOver = (work: () => Promise<void>) => Promise<void>;

/** Replies that have not been sent, and those that have. Both lists have the oldest first. */
export interface SavedDrafts {
  drafts: { session: string; text: string }[];
  sent: string[];
}

export interface DraftStorage {
  read(): SavedDrafts;
  write(saved: SavedDrafts): void;
}

/** Every session that the agents keep. Times are Unix milliseconds. */
export interface SessionHistory {
  /** Newest first. It is called at each key, so it has to be quick. */
  search(query: { text: string; limit: number }): PastSession[];
  usage(query: { by: UsageGrouping; since?: number }): Promise<UsageReport>;
  /** How many files could be read only in part or not at all. */
  skipped: number;
}

export interface TaskChoices {
  /** Agents and profiles, and the one to suggest. */
  agents: string[];
  agent?: string;
  /** The latest first. */
  folders: string[];
}

export interface Task {
  agent: string;
  cwd: string;
  prompt: string;
  /** The branch of a new worktree. */
  worktree?: string;
}

export interface StartMeans {
  connection: Connection;
  handOver: HandOver;
  /** In a tmux session of fleet's own, and not in a tab of this terminal. */
  isDetached: boolean;
}

export type StartOutcome =
  | { type: "opened" | "folder-gone"; message: string }
  | { type: "alive"; session: Session }
  /** This terminal can't open a tab. `command` does the same in any shell. */
  | { type: "no-tab"; command: string; canDetach: boolean };

export interface StartActions {
  choices(): TaskChoices;
  start(task: Task, means: StartMeans): Promise<StartOutcome>;
  /** `cwd` replaces the folder that the session had. */
  resume(sessionId: string, cwd: string | undefined, means: StartMeans): Promise<StartOutcome>;
  /** The sessions that went down with the machine or with their tmux server. */
  lost(connection: Connection): Promise<Session[]>;
  /** The same, but only once for each loss. */
  newlyLost(connection: Connection): Promise<Session[]>;
  /** Where `restore` opens them, such as "a new tmux window". */
  restorePlace(): string;
  restore(
    sessions: readonly Session[],
    connection: Connection,
  ): Promise<{ session: Session; notes: string[]; error?: unknown }[]>;
}

export interface DashboardOptions {
  connect(): Promise<Connection>;
  /** `quit`: the dashboard is in a popup, which would cover the pane. */
  jump?(
    connection: Connection,
    sessionId: string,
    handOver: HandOver,
  ): Promise<{ reached: string; message: string; quit?: boolean }>;
  setup?: SetupActions;
  /** Without it, no key starts or resumes a session. */
  starts?: StartActions;
  /** Reads the agents' files, and tells how many bytes of how many it has read. */
  history?(onProgress: (done: number, total: number) => void, signal: AbortSignal): Promise<SessionHistory>;
  /** Without it, drafts last until the dashboard closes. */
  drafts?: DraftStorage;
  /** Whether the cursor moves to the next need after an answer or a reply. Without it, it does. */
  advances?(): boolean;
  /** Offered on the first run. It has the terminal until it resolves. */
  demo?(): Promise<void>;
  /** Options that are slow to load. It is called after the first frame, and keys wait for it. */
  loadRest?(): Promise<Partial<Omit<DashboardOptions, "connect" | "loadRest" | "isDemo">>>;
  /** Marks every screen as a demo. @default false */
  isDemo?: boolean;
}
