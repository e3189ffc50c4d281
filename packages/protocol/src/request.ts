import * as z from "zod";
import { added, flag, lenient, openEnum, text } from "./lenient.js";

export const RequestKind = openEnum(["permission", "question", "plan", "input"]);
export type RequestKind = z.infer<typeof RequestKind>;

export const Question = z.object({
  question: z.string(),
  header: text,
  multiSelect: flag,
  options: z.array(z.object({ label: z.string(), description: text })).catch([]),
});
export type Question = z.infer<typeof Question>;

/** What a call would do to one file, as its agent tells it. A relative path starts at the call's folder. */
export const FileChange = z.object({
  path: z.string(),
  /** `show`: the file holds the text that the user is asked about, such as a plan. `touch`: the agent doesn't say. */
  action: openEnum(["read", "touch", "show", "write", "edit", "delete"]),
  moveTo: z.string().optional(),
  /** For `write`: all that the file will hold. */
  content: z.string().optional(),
  /** For `edit`: whatever the adapter's `applyEdit` needs. */
  edit: z.unknown().optional(),
  /** For `edit`: the change as diff lines, which are shown if the file can't be compared. */
  diff: z.string().optional(),
});
export type FileChange = z.infer<typeof FileChange>;

/** What an agent asks for, in full. */
export const RequestDetail = z.object({
  command: text,
  /** The reason that the model gave. */
  note: text,
  path: text,
  /** Lines that start with `+`, `-`, `@@` or a space. */
  diff: text,
  /** A plan, or whatever input the other fields don't cover. */
  text,
  questions: lenient(z.array(Question)),
  /** The tool's name for people, such as `Bash`. By default, the first word of the summary. */
  tool: added(z.string()),
  /** The folder where it runs, if that is not the event's own `cwd`. */
  cwd: added(z.string()),
  /** Every file that it names. They take the place of `path` and `diff`, which stay for earlier readers. */
  changes: added(z.array(FileChange)),
  /** True when this is not the whole request. */
  cut: flag,
});
export type RequestDetail = z.infer<typeof RequestDetail>;

/** The kind of request that a `Notification` of this type stands for, if any. */
export function requestKindOf(notificationType: string | null): RequestKind | undefined {
  if (notificationType === "permission_prompt") return "permission";
  return notificationType === "elicitation_dialog" ? "input" : undefined;
}

/** A permission mode in which an agent can go on once its plan is approved. */
export const Mode = z.object({
  /** The agent's own name for it. */
  id: z.string(),
  label: z.string(),
  /** Whether the agent then still asks before each edit and command. */
  asks: z.boolean(),
});
export type Mode = z.infer<typeof Mode>;

/** What "don't ask again" would save. */
export const AlwaysRule = z.object({
  /** In the agent's own syntax, one on each line. */
  rule: z.string(),
  /** Where it is kept, in words that follow "Saved in". */
  savedIn: z.string(),
});
export type AlwaysRule = z.infer<typeof AlwaysRule>;

/** What the user says to a request. `allow` also approves a plan, and `deny` sends one back. */
export const Answer = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("allow"),
    /** The id of one of the request's `modes`. Without it, the first. */
    mode: z.string().optional(),
    /** The `revision` of the effect that the user saw. The approval is refused if the effect has changed since. */
    revision: z.string().optional(),
    /** The request's `always.rule`, to save it as well. The approval is refused if the rule is another. */
    always: z.string().optional(),
  }),
  z.object({ type: z.literal("deny"), note: z.string().optional() }),
  /** For each question, the labels of the chosen options, or the user's own words. */
  z.object({ type: z.literal("choose"), answers: z.array(z.array(z.string().min(1)).min(1)).min(1) }),
]);
export type Answer = z.infer<typeof Answer>;

/** `note`: a denial with a note. */
export const AnswerForm = openEnum(["allow", "deny", "note", "choose"]);
export type AnswerForm = z.infer<typeof AnswerForm>;
