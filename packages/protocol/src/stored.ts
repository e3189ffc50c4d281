import * as z from "zod";
import { FleetEvent } from "./event.js";
import { count, flag, lenient, text } from "./lenient.js";
import { sparseReader } from "./sparse.js";

// Files that users or other tools also write are loose objects: keys that fleet doesn't know survive a write.

/** A line of `journal/*.jsonl`. Null fields are left out on disk. */
export const JournalEntry = z.object({
  /** The journal format's version. */
  v: z.literal(1),
  /** Rises with each entry: the order, and every client's cursor. */
  seq: z.number().int().positive(),
  /** When it was collected. */
  at: z.number(),
  /** Identifies an event that could be collected twice, so that the repeat can be dropped. */
  id: text,
  ...FleetEvent.shape,
  tool: z.string(),
  session_id: z.string(),
  timestamp: z.number(),
});
export type JournalEntry = z.infer<typeof JournalEntry>;

export const parseEntry = /* @__PURE__ */ sparseReader(JournalEntry);

/** `journal/snapshot.json`: a cache of the journal folded up to `seq`. It is rebuilt if its `version` differs. */
export const SnapshotFile = z.object({
  version: z.number(),
  seq: z.number(),
  segment: z.string().nullable(),
  offset: z.number(),
  sessions: z.array(z.unknown()),
  /** A hash of the other fields and of the journal's last bytes before `offset`. A mismatch rebuilds the snapshot. */
  digest: z.string(),
});
export type SnapshotFile = z.infer<typeof SnapshotFile>;

/** `journal/skipped.json`: how much input was refused, by cause. */
export const SkippedFile = z.record(z.string(), z.number());
export type SkippedFile = z.infer<typeof SkippedFile>;

/** `sessions/ID.json`. */
export const SessionFile = z.looseObject({
  sessionId: z.string().min(1),
  cwd: text,
  model: text,
  tool: text,
  term_program: text,
  iterm_session_id: text,
  pid: count,
  ppid: count,
  fleet_model_name: text,
  timestamp: lenient(z.number()),
  stoppedAt: z.number().optional().catch(undefined),
  lastMessage: z
    .looseObject({ text, time: lenient(z.number()) })
    .optional()
    .catch(undefined),
  /** Set by fleet, not by claude-code-fleet: the journal has this session. */
  journalled: flag,
  // Only release 0.1 writes the rest.
  /** The need that the user was last told of. */
  alerted: text,
  /** The subagents at work, since a turn is not done before they are. */
  subagents: lenient(z.array(z.string())),
  /** The main agent has stopped, so the turn is done when they are. */
  awaitsSubagents: flag,
  /** The summary of the turn's latest call, for a request that doesn't name its own. */
  latestCall: lenient(z.string()),
  muted: flag,
});
export type SessionFile = z.infer<typeof SessionFile>;

const on = z.boolean().default(true);

/** `notify.json`. */
export const NotifyFile = z.looseObject({
  enabled: on,
  sound: on,
  events: z.looseObject({ stop: on, notification: on }).prefault({}),
});
export type NotifyFile = z.infer<typeof NotifyFile>;

/** A string that may also be written as a number or boolean, since people write `1` and `true` without quotes. */
const word = z.preprocess(
  (value) => (["number", "boolean"].includes(typeof value) ? String(value) : value),
  z.string(),
);

export const Profile = z.looseObject({
  name: z.string().min(1),
  tool: z.string().nullish(),
  model: z.string().nullish(),
  apiKey: z.string().nullish(),
  /** In place of `apiKey`: the variable that holds it, or a shell command that prints it. */
  apiKeyEnv: z.string().nullish(),
  apiKeyCommand: z.string().nullish(),
  apiBaseUrl: z.string().nullish(),
  proxy: z.string().nullish(),
  env: z.record(z.string(), word).nullish(),
  args: z.array(word).nullish(),
  /** Turns the agent's permission prompts off. */
  yolo: z.boolean().nullish(),
});
export type Profile = z.infer<typeof Profile>;

export const Pool = z.looseObject({
  name: z.string().min(1),
  models: z.array(z.string()).default([]),
  strategy: z.string().default("round-robin"),
  /** Only records which member is next, so a damaged value just restarts the rotation. */
  state: z
    .looseObject({ lastIndex: z.number().int().optional().catch(undefined) })
    .optional()
    .catch(undefined),
});
export type Pool = z.infer<typeof Pool>;

/** `models.json`. */
export const ModelsFile = z.looseObject({ models: z.array(Profile).default([]), pools: z.array(Pool).default([]) });
export type ModelsFile = z.infer<typeof ModelsFile>;
