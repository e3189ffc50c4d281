import { basename, join } from "node:path";
import type { LimitWindow } from "@fleet/protocol";
import * as z from "zod";
import { isoTime, lenient, pathsBelow, text, textFacts, tokens } from "../../helpers/index.js";
import type { HistoryFact, HistoryFile, HistoryReading, HistorySource, UsageFact } from "../../history.js";
import { partsOf } from "./conversation.js";
import { folder } from "./hooks.js";
import { Row } from "./transcript-rows.js";

const INDEX = "session_index.jsonl";

const Usage = z.object({
  input_tokens: tokens,
  cached_input_tokens: tokens,
  cache_write_input_tokens: tokens,
  output_tokens: tokens,
  total_tokens: tokens,
});
const Window = lenient(
  z.object({ used_percent: z.number(), window_minutes: lenient(z.number()), resets_at: lenient(z.number()) }),
);

const Line = z.object({
  type: z.string(),
  timestamp: isoTime,
  payload: z.object({ type: z.string().optional(), model: text }),
});
const Named = z.object({ id: z.string(), thread_name: z.string() });
const Meta = z.object({
  payload: z.object({
    id: z.string(),
    cwd: text,
    parent_thread_id: text,
    history_mode: text,
    source: lenient(z.object({ subagent: z.object({ thread_spawn: z.object({ parent_thread_id: z.string() }) }) })),
    git: lenient(z.object({ branch: text })),
  }),
});
const Recorded = z.object({ payload: z.object({ response_id: z.string(), usage: Usage }) });
const Counted = z.object({
  payload: z.object({
    info: lenient(
      z.object({ total_token_usage: Usage, last_token_usage: Usage, model_context_window: lenient(z.number()) }),
    ),
    rate_limits: lenient(z.object({ limit_id: text, primary: Window, secondary: Window })),
  }),
});

function usageFact(session: string, key: string, at: number, model: string, usage: z.infer<typeof Usage>): UsageFact {
  const { cached_input_tokens: cacheRead, cache_write_input_tokens: cacheWrite, output_tokens: output } = usage;
  const input = Math.max(0, usage.input_tokens - cacheRead - cacheWrite);
  return { type: "usage", session, key, at, model, input, cacheRead, cacheWrite, output };
}

function windowOf(window: z.infer<typeof Window>, unnamed: string): LimitWindow[] {
  if (!window) return [];
  const { window_minutes: minutes, used_percent: usedPercent, resets_at: resets } = window;
  const name = !minutes
    ? unnamed
    : minutes >= 1440
      ? `${Math.round(minutes / 1440)}d`
      : minutes >= 60
        ? `${Math.round(minutes / 60)}h`
        : `${minutes}m`;
  return [{ name, usedPercent, resetsAt: resets && resets * 1000 }];
}

function opened(value: unknown, { path, memory }: HistoryReading): HistoryFact[] {
  const meta = Meta.safeParse(value).data?.payload;
  if (!meta) return [];
  // An older fork copies its ancestors' files after its own first row, so the last of these names the first ancestor.
  memory.ancestor = meta.id;
  if (memory.session) return [];
  Object.assign(memory, { session: meta.id, hasRecords: meta.history_mode === "paginated" });
  const parent = meta.parent_thread_id ?? meta.source?.subagent.thread_spawn.parent_thread_id;
  return [{ type: "session", session: meta.id, transcriptPath: path, cwd: meta.cwd, branch: meta.git?.branch, parent }];
}

function counted(value: unknown, session: string, at: number, { memory }: HistoryReading): HistoryFact[] {
  const { info, rate_limits: limits } = Counted.safeParse(value).data?.payload ?? {};
  // Some models have limits of their own, under another id.
  const isOfAccount = limits && (limits.limit_id ?? "codex") === "codex";
  const windows = isOfAccount ? [...windowOf(limits.primary, "short"), ...windowOf(limits.secondary, "long")] : [];
  const facts: HistoryFact[] = windows.length > 0 ? [{ type: "limits", session, at, windows }] : [];
  if (!info) return facts;
  const { last_token_usage: last, total_token_usage: total, model_context_window: contextWindow } = info;
  // After a compaction only the total tells.
  facts.push({ type: "session", session, contextTokens: last.input_tokens || last.total_tokens, contextWindow });
  if (memory.hasRecords) return facts;
  // An older file repeats this event, and its copies have new times. Only the running total names the request.
  const key = [memory.ancestor, total.input_tokens, total.cached_input_tokens, total.output_tokens].join();
  return [...facts, usageFact(session, key, at, String(memory.model ?? ""), last)];
}

export const history: HistorySource = {
  find(place, files, only = "") {
    const rollouts = [
      ...pathsBelow(join(folder(place), "sessions"), 3, files),
      ...pathsBelow(join(folder(place), "archived_sessions"), 0, files),
    ];
    const wanted = rollouts.filter((path) => /\.jsonl(\.zst)?$/.test(path) && basename(path).includes(`-${only}`));
    return [...wanted, ...(only ? [] : [join(folder(place), INDEX)])].map(
      (path): HistoryFile => ({ path, kind: "lines" }),
    );
  },
  ignoredLines:
    /^\{"timestamp":"[^"]*",("ordinal":\d+,)?"type":"response_item"|"item":\{("id":"[^"]*",)?"type":"(CommandExecution|FileChange)"/,
  read(value, reading) {
    const { path, memory } = reading;
    const named = path.endsWith(INDEX) ? Named.safeParse(value).data : undefined;
    if (named) return [{ type: "session", session: named.id, title: named.thread_name }];
    const line = Line.safeParse(value).data;
    if (line?.type === "session_meta") return opened(value, reading);
    const { session } = memory;
    if (!line || typeof session !== "string") return [];
    const { type, timestamp: at, payload } = line;
    if (type === "turn_context") memory.model = payload.model;
    if (payload.type === "token_count") return counted(value, session, at, reading);
    const record = type === "token_usage_record" ? Recorded.safeParse(value).data?.payload : undefined;
    if (record) {
      memory.hasRecords = true;
      return [usageFact(session, record.response_id, at, payload.model ?? String(memory.model ?? ""), record.usage)];
    }
    const row = /^(item_completed|(user|agent)_message)$/.test(payload.type ?? "")
      ? Row.safeParse(value).data
      : undefined;
    return row ? textFacts(session, partsOf(row)) : [];
  },
};
