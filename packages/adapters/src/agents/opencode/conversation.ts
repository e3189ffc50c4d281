import { join, resolve } from "node:path";
import * as z from "zod";
import type { ConversationSource, ResultPart, TranscriptPart } from "../../conversation.js";
import { lenient, linesLike, newestFirst, parseJson, text } from "../../helpers/index.js";
import type { Place } from "../../place.js";

const json = <T extends z.ZodType>(schema: T) =>
  z
    .string()
    .transform((words) => {
      const parsed = parseJson(words);
      return parsed.ok ? parsed.value : undefined;
    })
    .pipe(schema);

const Message = z.object({
  role: z.string(),
  /** True on the answer that is a compaction's summary. */
  summary: lenient(z.boolean()),
  error: lenient(z.object({ name: z.string(), data: lenient(z.object({ message: text })) })),
});

const ToolState = z.object({
  status: z.string(),
  input: z.unknown().optional(),
  output: text,
  error: text,
  metadata: lenient(z.object({ exit: lenient(z.number()), diff: text, sessionId: text })),
});

const Part = z.object({
  type: z.string(),
  text,
  synthetic: lenient(z.boolean()),
  tool: text,
  callID: text,
  state: lenient(ToolState),
});

const Key = z.object({ id: z.string(), at: z.number() });
const Row = Key.extend({ message: json(Message), parts: json(z.array(Part)) });

const PAGE = 25;
// `/undo` only marks where the session was reverted to. The next prompt deletes the messages from there on.
const MESSAGES = `
  select m.id, m.time_created as at, m.data as message,
    (select json_group_array(json(p.data) order by p.id) from part p where p.message_id = m.id) as parts
  from message m join session s on s.id = m.session_id
  where s.id = ? and (m.time_created, m.id) < (?, ?) and m.id < coalesce(s.revert ->> 'messageID', '~')
  order by m.time_created desc, m.id desc limit ${PAGE}`;

function callParts({ tool, callID, state }: z.infer<typeof Part>, at: number): TranscriptPart[] {
  if (!state) return [];
  const { status, input, metadata } = state;
  const id = callID ?? "";
  const patches = metadata?.diff?.split(/^Index: /m).slice(1);
  const result: ResultPart = {
    type: "result",
    id,
    failed: status === "completed" || status === "error" ? status === "error" || Boolean(metadata?.exit) : null,
    output: state.output ?? state.error,
    diffs: patches?.map((patch) => ({ path: patch.slice(0, patch.indexOf("\n")), patch })),
    subagent: metadata?.sessionId,
  };
  return [{ type: "call", id, name: tool ?? "tool", input, at }, result];
}

function partsOf({ message: { role, summary, error }, parts, at }: z.infer<typeof Row>): TranscriptPart[] {
  const wordsOf = ({ type, synthetic, text }: z.infer<typeof Part>): string[] =>
    type === "text" && !synthetic && text ? [text] : [];
  if (role === "user" || summary)
    return [{ type: summary ? "compaction" : "prompt", text: parts.flatMap(wordsOf).join("\n"), at }];
  const said = parts.flatMap((part) => [
    ...wordsOf(part).map((text) => ({ type: "answer", text, at }) as const),
    ...callParts(part, at),
  ]);
  if (error?.name === "MessageAbortedError") said.push({ type: "interruption", text: "", at });
  else if (error) said.push({ type: "error", text: error.data?.message ?? error.name, at });
  return said;
}

export const databaseOf = ({ home, env }: Place): string =>
  resolve(env.XDG_DATA_HOME || join(home, ".local", "share"), "opencode", env.OPENCODE_DB || "opencode.db");

export const conversation: ConversationSource = {
  isDatabase: true,
  locate: databaseOf,
  *read(file, { sessionId, subagent }, files) {
    for (let last = { id: "", at: Number.MAX_SAFE_INTEGER }; ; ) {
      const rows = files.query(file, MESSAGES, subagent ?? sessionId, last.at, last.id);
      yield* newestFirst(linesLike(Row, rows), partsOf);
      if (rows.length < PAGE) return;
      last = Key.parse(rows.at(-1));
    }
  },
};
