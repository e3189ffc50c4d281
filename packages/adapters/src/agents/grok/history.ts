import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { lenient, parseJson, pathsBelow, text, tokens } from "../../helpers/index.js";
import type { HistoryFact, HistoryFile, HistorySource } from "../../history.js";
import { folder } from "./hooks.js";
import { userWords } from "./normalize.js";

const Usage = z.object({
  inputTokens: tokens,
  outputTokens: tokens,
  cachedReadTokens: tokens,
  cacheCreationTokens: tokens,
  modelCalls: tokens,
});
const Update = z.object({
  sessionUpdate: z.string(),
  content: lenient(z.object({ text: z.string() })),
  prompt_id: text,
  usage: lenient(Usage.extend({ modelUsage: lenient(z.record(z.string(), Usage)) })),
});
const Row = z.object({ timestamp: z.number(), params: z.object({ update: Update }) });
/** The fields of summary.json and of signals.json. */
const Sidecar = z.object({
  info: lenient(z.object({ cwd: z.string() })),
  head_branch: text,
  generated_title: text,
  session_kind: text,
  contextTokensUsed: lenient(z.number()),
  contextWindowTokens: lenient(z.number()),
});

function sidecar(words: string, session: string): HistoryFact[] {
  const json = parseJson(words);
  const facts = json.ok ? Sidecar.safeParse(json.value).data : undefined;
  if (!facts) return [];
  const {
    info,
    head_branch: branch,
    generated_title: title,
    contextTokensUsed: contextTokens,
    contextWindowTokens: contextWindow,
  } = facts;
  const isInParent = facts.session_kind?.startsWith("subagent");
  return [{ type: "session", session, cwd: info?.cwd, branch, title, isInParent, contextTokens, contextWindow }];
}

/** It records a turn's requests as one sum for each model. */
function turnUsage({ usage, prompt_id }: z.infer<typeof Update>, session: string, at: number): HistoryFact[] {
  return Object.entries(usage?.modelUsage ?? (usage ? { "": usage } : {})).map(([model, each]) => {
    const { cachedReadTokens: cacheRead, cacheCreationTokens: cacheWrite, outputTokens: output, modelCalls } = each;
    const input = Math.max(0, each.inputTokens - cacheRead - cacheWrite);
    const key = `${prompt_id ?? session + at} ${model}`;
    return { type: "usage", session, key, at, model, input, cacheRead, cacheWrite, output, requests: modelCalls || 1 };
  });
}

export const history: HistorySource = {
  find: (place, files, only = "") =>
    pathsBelow(join(folder(place), "sessions"), 1, files)
      .filter((path) => basename(path).startsWith(only))
      .flatMap((path): HistoryFile[] => [
        { path: join(path, "updates.jsonl"), kind: "lines" },
        { path: join(path, "summary.json"), kind: "text" },
        { path: join(path, "signals.json"), kind: "text" },
      ]),
  read(value, { path, memory }) {
    const session = basename(dirname(path));
    if (typeof value === "string") return sidecar(value, session);
    const row = Row.safeParse(value).data;
    if (!row) return [];
    const [{ update }, at] = [row.params, row.timestamp * 1000];
    const { sessionUpdate: kind, content } = update;
    const continues = memory.kind === kind;
    memory.kind = kind;
    if (kind === "turn_completed") return turnUsage(update, session, at);
    if (kind === "agent_message_chunk") return [{ type: "answer", session, at, continues, text: content?.text ?? "" }];
    const prompt = kind === "user_message_chunk" ? userWords(content?.text ?? "") : null;
    return [
      { type: "session", session, transcriptPath: path },
      ...(prompt ? [{ type: "prompt", session, at, continues, text: prompt } as const] : []),
    ];
  },
};
