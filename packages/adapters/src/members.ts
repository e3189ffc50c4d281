import { AlwaysRule, LimitWindow, Mode } from "@fleet/protocol";
import * as z from "zod";
import type { Adapter } from "./adapter.js";
import type { ConversationOwner, TranscriptFiles } from "./conversation.js";
import { summarizeCall } from "./helpers/tool-calls.js";
import type { Place } from "./place.js";

// Every member of `Adapter` is declared once here. This table drives the validation of a definition, the guard around
// an added adapter's functions, the trial calls in `fleet adapter add`, and one rule of the contract.

/** Why a function has no result, for the fallbacks that have to say so. */
interface Failure {
  problem: string;
  remedy: string;
  /** The hook file that was noted when the adapter was added. */
  hookFile: string | undefined;
  /** Throws an error that names the problem. */
  refuse(): never;
}

export interface Member {
  /** What it must be. Without this, a function. */
  is?: z.ZodType;
  /** It must be there whenever the object that holds it is. */
  isRequired?: boolean;
  /** Release 0.1 didn't check this member, so a wrong value must not stop an already added adapter from loading. */
  isNewCheck?: boolean;
  /** What fleet relies on in a function's result. */
  returns?: z.ZodType;
  /** For a function that returns an iterable, whose code may run on at each step: what fleet relies on in a value. */
  yields?: z.ZodType;
  /** The result to use when the function fails. Without this, the result is undefined. */
  fallback?(args: unknown[], failure: Failure): unknown;
  /** The arguments of some calls that need no real session. */
  trials?(adapter: Adapter, place: Place): unknown[][];
}

type Leaf = string | number | boolean | RegExp | readonly unknown[] | ((...args: never[]) => unknown);
type PathIn<Key extends string, Value> = Value extends Leaf
  ? Key
  : string extends keyof Value
    ? Key
    : `${Key}.${Paths<Value>}`;
/** `folder`, `hooks.file` and so on. A member that is added to `Adapter` doesn't compile until it is declared here. */
type Paths<T> = T extends unknown
  ? { [Key in keyof T & string]-?: PathIn<Key, NonNullable<T[Key]>> }[keyof T & string]
  : never;

const RESERVED = ["idle", "working", "blocked", "done"];

const lines = z.array(z.string());
const rows = z.array(z.number());
const events = z.array(z.looseObject({ event: z.string() }));
const none = (): unknown[] => [];
const refuse: Member["fallback"] = (_, failure) => failure.refuse();

const flag: Member = { is: z.boolean(), isNewCheck: true };
const needed: Member = { isRequired: true, isNewCheck: true };
const word: Member = { is: z.string(), isNewCheck: true };
const pattern: Member = { is: z.instanceof(RegExp), isRequired: true };
const locator: Member = { returns: z.string().startsWith("/"), fallback: () => "", trials: (_, place) => [[place]] };
const lineReader: Member = { isRequired: true, returns: events, fallback: none, trials: () => [[{}]] };
const paneReader: Member = { trials: () => [[{ title: "", text: "" }]] };
const argumentList: Member = { returns: lines, fallback: refuse, isNewCheck: true, trials: () => [["text"]] };
const emptyCall: Member["trials"] = () => [["tool", {}]];
const emptyInputs: Member["trials"] = ({ hooks }, place) =>
  [undefined, ...(hooks?.events ?? []).map(({ name }) => name)].map((event) => [{ ...place, event, payload: {} }]);

const NO_FILES: TranscriptFiles = {
  lastLines: () => [undefined, null, {}],
  list: () => [],
  text: () => undefined,
  query: () => [],
};
const someOwner = (place: Place): ConversationOwner => ({
  ...place,
  sessionId: "id",
  transcriptPath: undefined,
  subagent: undefined,
});
const someTranscript: Member["trials"] = (_, place) => [["/transcript", someOwner(place), NO_FILES]];
const time = z.number().nullish();
const part = z.discriminatedUnion("type", [
  z.object({
    type: z.enum(["prompt", "answer", "compaction", "error", "interruption", "note"]),
    text: z.string(),
    at: time,
  }),
  z.object({ type: z.literal("call"), id: z.string(), name: z.string(), at: time }),
  z.object({
    type: z.literal("result"),
    id: z.string(),
    output: z.string().nullish(),
    diffs: z.array(z.object({ path: z.string(), patch: z.string() })).nullish(),
    subagent: z.string().nullish(),
  }),
]);
const [session, at, count, words] = [z.string(), z.number(), z.number().nonnegative(), z.string().nullish()];
const facts = z.array(
  z.discriminatedUnion("type", [
    z.object({ type: z.literal("session"), session, cwd: words, branch: words, title: words, givenTitle: words }),
    z.object({ type: z.enum(["prompt", "answer"]), session, text: z.string(), at }),
    z.object({ type: z.literal("limits"), session, at, windows: z.array(LimitWindow) }),
    z.object({
      type: z.literal("usage"),
      session,
      at,
      key: z.string(),
      model: z.string(),
      input: count,
      cacheRead: count,
      cacheWrite: count,
      output: count,
    }),
  ]),
);
const PROFILE = { model: "model", key: "key", baseUrl: "http://localhost", proxy: undefined, yolo: false };

// Names end up in a shell script, so they are held to characters that need no quoting.
const DECLARED: Record<Paths<Adapter> | "hooks.events.*.role", Member> = {
  apiVersion: { is: z.literal(1, "must be 1; an adapter for a later version needs a later fleet"), isRequired: true },
  name: {
    is: z
      .string()
      .regex(/^[a-z][a-z0-9-]{0,31}$/, "must be lower-case letters, digits and hyphens")
      .refine((name) => !RESERVED.includes(name), `must not be one of the reserved words ${RESERVED.join(", ")}`),
    isRequired: true,
  },
  label: { is: z.string().min(1), isRequired: true },
  untested: flag,
  isDefault: flag,
  program: { is: z.string().min(1) },
  variables: { is: z.array(z.string().regex(/^[A-Z_][A-Z0-9_]*$/)) },
  relaunchVariable: word,
  folder: locator,
  recognizes: { trials: emptyInputs },
  normalize: { isRequired: true, returns: events.optional(), trials: emptyInputs },
  summarize: {
    returns: z.string(),
    fallback: ([tool, input]) => summarizeCall(String(tool), input),
    trials: emptyCall,
  },
  describe: { returns: z.object({}).optional(), trials: emptyCall },
  applyEdit: { returns: z.object({ before: z.string(), after: z.string() }).optional(), isNewCheck: true },
  processRole: { trials: ({ program = "sh" }) => [[[]], [[program]]] },
  attachesTo: { returns: z.string().optional(), isNewCheck: true, trials: () => [[[]]] },

  "hooks.file": { ...locator, isRequired: true, fallback: (_, { hookFile }) => hookFile ?? "/dev/null" },
  "hooks.events": {
    is: z.array(
      z.object({ name: z.string().regex(/^[\w.-]+$/), since: z.string().optional(), asksWith: lines.optional() }),
    ),
    isRequired: true,
  },
  "hooks.events.*.role": { is: z.enum(["turn", "request"]), isNewCheck: true },
  "hooks.entry": {
    returns: z.object({}),
    // Removing hooks asks for an entry without a command, only to tell fleet's values from the user's.
    fallback: ([command], failure) => (command === "" ? {} : failure.refuse()),
    trials: ({ hooks }) => hooks?.events.map((event) => ["true", event]) ?? [],
  },
  "hooks.source": { is: z.string() },
  "hooks.userSteps": {
    returns: z.array(z.object({ problem: z.string(), remedy: z.string() })),
    fallback: (_, { problem, remedy }) => [{ problem: `its adapter is broken: ${problem}`, remedy }],
    isNewCheck: true,
  },
  "silence.reportsAtStart": flag,
  "silence.promptLog": { returns: z.string().optional(), isNewCheck: true },
  "silence.cause": { returns: z.object({ problem: z.string(), remedy: z.string() }).optional(), isNewCheck: true },
  "silence.remedy": { returns: z.string(), isNewCheck: true },
  "hooks.repoFile": word,
  "hooks.key": word,
  "hooks.comments": flag,
  "hooks.byteOrderMark": flag,
  "hooks.positional": flag,
  "hooks.base": { is: z.object({}), isNewCheck: true },

  "hooks.standby.key": word,
  "hooks.standby.value": word,
  "evidence.status.folder": { ...locator, isRequired: true },
  "evidence.status.pidOf": { trials: () => [["file"]] },
  "evidence.status.read": {
    isRequired: true,
    returns: z.object({ session_id: z.string(), timestamp: z.number() }).optional(),
  },
  "evidence.transcript.read": lineReader,
  "evidence.transcript.lastMessageLag": { is: z.number() },
  "evidence.transcript.progress": {
    returns: z.object({ status: z.string(), timestamp: z.number() }).optional(),
    isNewCheck: true,
    trials: () => [[{}]],
  },
  "evidence.transcript.hasReviewer": { returns: z.boolean().optional(), isNewCheck: true, trials: () => [[{}]] },
  "evidence.transcript.isOnlySignOfFailure": flag,
  "evidence.transcript.onlyWithoutHooks": flag,
  "evidence.transcript.revealsFailures": flag,
  "evidence.sharedLog.file": { ...locator, isRequired: true, isNewCheck: true },
  "evidence.sharedLog.read": { ...lineReader, isNewCheck: true },
  "evidence.pane.dialog": paneReader,
  "evidence.pane.isBlank": paneReader,
  "evidence.spawnsCommands": flag,
  "evidence.startDialog": { returns: z.string().optional(), isNewCheck: true },

  "conversation.locate": {
    isRequired: true,
    isNewCheck: true,
    returns: z.string().startsWith("/").optional(),
    trials: (_, place) => [[someOwner(place), NO_FILES]],
  },
  "conversation.read": { isRequired: true, isNewCheck: true, yields: part, fallback: refuse, trials: someTranscript },
  "conversation.title": { isNewCheck: true, returns: z.string().optional(), trials: someTranscript },
  "conversation.isDatabase": flag,
  "history.find": {
    ...needed,
    returns: z.array(z.object({ path: z.string().startsWith("/"), kind: z.enum(["lines", "text", "database"]) })),
    fallback: refuse,
    trials: (_, place) => [[place, NO_FILES]],
  },
  "history.read": {
    isNewCheck: true,
    returns: facts,
    fallback: refuse,
    trials: () => [[{}, { path: "/transcript", memory: {} }, NO_FILES]],
  },
  "history.ignoredLines": { is: z.instanceof(RegExp), isNewCheck: true },
  "history.database.sessions": {
    ...needed,
    returns: z.array(z.object({ id: z.string(), revision: z.string() })),
    fallback: refuse,
  },
  "history.database.read": { ...needed, returns: facts, fallback: refuse },
  "answers.hook.hidesPrompt": { isRequired: true, fallback: () => true },
  "answers.hook.alwaysHidesPrompt": flag,
  "answers.hook.settingsFiles": { returns: lines, fallback: none, isNewCheck: true },
  "answers.hook.forms": { isRequired: true, returns: lines, fallback: none },
  "answers.hook.modes": { returns: z.array(Mode), fallback: none, isNewCheck: true },
  "answers.hook.always": { returns: AlwaysRule.optional(), isNewCheck: true },
  "answers.hook.output": { isRequired: true, fallback: refuse },
  "answers.keys.dialog": {
    isRequired: true,
    returns: z
      .union([z.literal("cut"), z.object({ lines, rows, keys: z.object({ allow: z.string(), deny: z.string() }) })])
      .optional(),
  },
  "answers.reply.input": { isRequired: true, returns: z.object({ lines, rows }).optional() },
  "answers.reply.foldedPaste": pattern,
  "answers.reply.command": pattern,

  "answers.interrupt.busy": { ...pattern, isNewCheck: true },
  "answers.interrupt.keys": { is: lines, isRequired: true, isNewCheck: true },
  "answers.interrupt.leavesCommand": flag,
  "plugin.folder": { ...locator, ...needed, fallback: refuse },
  "plugin.module": { ...word, ...needed },
  "plugin.source": { ...word, ...needed },
  "plugin.withoutNode": flag,
  "plugin.manifests": { is: z.object({}), isNewCheck: true },
  "plugin.list.file": { ...locator, ...needed, fallback: refuse },
  "plugin.list.key": { ...word, ...needed },
  "plugin.list.item": { ...word, ...needed },
  "plugin.since": word,
  "plugin.forms": { returns: lines, fallback: none, isNewCheck: true },
  "plugin.keptOut": { returns: z.string().optional(), isNewCheck: true },
  "daemon.socket": { ...locator, ...needed },
  "daemon.createdAt": { returns: z.number().optional(), isNewCheck: true },
  "daemon.greet": { ...needed, fallback: refuse },
  "daemon.sessionsIn": { ...needed, fallback: refuse },
  "daemon.obey": { ...needed, fallback: refuse },
  "daemon.watch": { ...needed, fallback: refuse },
  "daemon.requestIn": {
    ...needed,
    returns: z.object({ callId: z.string(), forms: lines, detail: z.object({}) }).optional(),
  },
  "daemon.closedBy": needed,
  "daemon.answer": { ...needed, fallback: refuse },
  "launch.isHeadless": { isRequired: true, trials: () => [[[]]] },
  "launch.recipe": {
    isRequired: true,
    returns: z.object({ args: lines }),
    fallback: refuse,
    trials: (_, place) => [
      [{ ...place, ...PROFILE, variables: {}, args: [], privateFolder: "/", readJson: () => undefined }],
    ],
  },
  "launch.plainSettings": { is: z.instanceof(RegExp), isNewCheck: true },
  "opening.withPrompt": { ...argumentList, isRequired: true },
  "opening.resume": argumentList,
  "opening.fork": argumentList,
  "opening.yoloFlags": { is: lines, isNewCheck: true },
  "opening.yoloIn": { returns: z.boolean().optional(), isNewCheck: true, trials: () => [[{}]] },
  "opening.promptFlags": { is: lines, isNewCheck: true },
  "opening.ownVariables": { is: z.instanceof(RegExp), isNewCheck: true },
};

export const MEMBERS: ReadonlyMap<string, Member> = new Map(Object.entries(DECLARED));
