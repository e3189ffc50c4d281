import { basename, join } from "node:path";
import * as z from "zod";
import { isoTime, lenient, pathsBelow, text, textFacts, tokens } from "../../helpers/index.js";
import type { HistoryFact, HistoryFile, HistorySource, UsageFact } from "../../history.js";
import { spokenIn } from "./conversation.js";
import { folder } from "./hooks.js";
import { Row } from "./transcript-rows.js";

const Usage = z.object({
  input_tokens: tokens,
  cache_read_input_tokens: tokens,
  cache_creation_input_tokens: tokens,
  output_tokens: tokens,
  cache_creation: lenient(z.object({ ephemeral_1h_input_tokens: tokens })),
});

const Kind = z.object({ type: z.string(), aiTitle: z.string().optional(), customTitle: z.string().optional() });
const Place = z.object({ cwd: z.string(), gitBranch: text });
const Response = z.object({
  timestamp: isoTime,
  isSidechain: z.boolean().optional(),
  message: z.object({ id: z.string(), model: z.string(), usage: Usage }),
});
/** The call that writes a compaction's summary is recorded only in a side file. */
const SideCall = z.object({
  uuid: z.string(),
  timestamp: isoTime,
  attachment: z.object({
    sent: lenient(z.object({ model: text })),
    came: z.object({ requestId: text, model: text, usage: Usage }),
  }),
});

const Blocks = z.object({ message: z.object({ content: z.array(z.object({ type: z.string() })) }) });
/** Most of the model's rows are calls and thoughts, which are dear to parse in full. */
const hasText = (value: unknown): boolean =>
  Blocks.safeParse(value).data?.message.content.some(({ type }) => type === "text") ?? true;

const usageFact = (
  session: string,
  key: string,
  at: number,
  model: string,
  usage: z.infer<typeof Usage>,
): UsageFact => ({
  type: "usage",
  session,
  key,
  at,
  model,
  input: usage.input_tokens,
  cacheRead: usage.cache_read_input_tokens,
  cacheWrite: usage.cache_creation_input_tokens,
  cacheWrite1h: usage.cache_creation?.ephemeral_1h_input_tokens,
  output: usage.output_tokens,
});

function sideCall(value: unknown, session: string): HistoryFact[] {
  const row = SideCall.safeParse(value).data;
  if (!row) return [{ type: "session", session }];
  const { came, sent } = row.attachment;
  return [usageFact(session, came.requestId ?? row.uuid, row.timestamp, came.model ?? sent?.model ?? "", came.usage)];
}

function response(value: unknown, session: string, isSubagent: boolean): HistoryFact[] {
  const row = Response.safeParse(value).data;
  if (!row || row.message.model === "<synthetic>") return [];
  const { id: key, model, usage } = row.message;
  const fact = usageFact(session, key, row.timestamp, model, usage);
  const contextTokens = fact.input + fact.cacheRead + fact.cacheWrite;
  const isMain = !isSubagent && !row.isSidechain && contextTokens > 0;
  return isMain ? [fact, { type: "session", session, contextTokens }] : [fact];
}

export const history: HistorySource = {
  find(place, files, only = "") {
    const below = (path: string): string[] =>
      pathsBelow(path, 0, files).flatMap((each) => (basename(each).includes(".") ? each : below(each)));
    return pathsBelow(join(folder(place), "projects"), 1, files)
      .filter((path) => !only || basename(path).startsWith(only))
      .flatMap((path) => (path.endsWith(".jsonl") ? path : below(join(path, "subagents"))))
      .flatMap((path): HistoryFile[] => (/\.jsonl(\.record)?$/.test(path) ? [{ path, kind: "lines" }] : []));
  },
  ignoredLines:
    /^\{"type":"api-request|"message":\{"role":"user","content":\[\{"tool_use_id"|"attachment":\{"type":"prompt_snapshot"/,
  read(value, { path, memory }) {
    const kind = Kind.safeParse(value).data;
    if (!kind) return [];
    // A fork's rows and a subagent's may name another session than the one whose file or folder they are in.
    memory.parent ??= /\/([^/]+)\/subagents\//.exec(path)?.[1] ?? "";
    memory.session ??= memory.parent || basename(path, ".jsonl");
    const [session, isSubagent] = [String(memory.session), memory.parent !== ""];
    if (path.endsWith(".record")) return sideCall(value, session);
    const usage = kind.type === "assistant" ? response(value, session, isSubagent) : [];
    if (isSubagent) return [{ type: "session", session }, ...usage];
    const place = Place.safeParse(value).data;
    // The folder follows the agent's `cd`, so the first one names the project.
    memory.cwd ??= place?.cwd;
    const cwd = memory.cwd === undefined ? null : String(memory.cwd);
    const branch = place?.gitBranch === "HEAD" ? null : place?.gitBranch;
    const row = place && (kind.type !== "assistant" || hasText(value)) ? Row.safeParse(value).data : undefined;
    return [
      {
        type: "session",
        session,
        transcriptPath: path,
        cwd,
        branch,
        title: kind.aiTitle,
        givenTitle: kind.customTitle,
      },
      ...(row && !row.isSidechain ? textFacts(session, spokenIn(row)) : []),
      ...usage,
    ];
  },
};
