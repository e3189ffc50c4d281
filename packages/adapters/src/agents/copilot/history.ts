import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { lenient, linesLike, pathsBelow, text, textFacts, tokens } from "../../helpers/index.js";
import type { HistoryFile, HistorySource } from "../../history.js";
import { nameIn, partsOf, WORKSPACE } from "./conversation.js";
import { folder } from "./hooks.js";
import { Row } from "./transcript-rows.js";

const Facts = z.object({
  agentId: text,
  data: z.object({
    context: lenient(z.object({ cwd: z.string(), branch: text })),
    usage: lenient(z.object({ inputTokens: z.number(), maxPromptTokens: lenient(z.number()) })),
  }),
});

// The usage rows of events.jsonl lack compactions, are copied by a fork and go with a rewind. This table has each once.
const SESSIONS =
  "select session_id as id, count(*) || ' ' || max(id) as revision from assistant_usage_events group by 1";
const REQUESTS =
  "select *, unixepoch(created_at, 'subsec') * 1000 as at from assistant_usage_events where session_id = ?";
const HAS_TABLE = "select 1 from sqlite_master where name = 'assistant_usage_events'";
const Listed = z.object({ id: z.string(), revision: z.string() });
const Request = z.object({
  id: z.number(),
  at: z.number(),
  model: z.string(),
  input_tokens: tokens,
  cache_read_tokens: tokens,
  cache_write_tokens: tokens,
  output_tokens: tokens,
});

export const history: HistorySource = {
  find: (place, files, only = "") => [
    ...pathsBelow(join(folder(place), "session-state"), 0, files)
      .filter((path) => basename(path).startsWith(only))
      .flatMap((path): HistoryFile[] => [
        { path: join(path, "events.jsonl"), kind: "lines" },
        { path: join(path, WORKSPACE), kind: "text" },
      ]),
    { path: join(folder(place), "session-store.db"), kind: "database" },
  ],
  ignoredLines: /^\{"type":"(tool\.|hook\.|model\.|system\.message)/,
  read(value, { path }) {
    const session = basename(dirname(path));
    if (typeof value === "string") return [{ type: "session", session, title: nameIn(value) }];
    const [row, facts] = [Row.safeParse(value).data, Facts.safeParse(value).data];
    if (!row || !facts || facts.agentId) return [];
    const { context, usage } = facts.data;
    const inUse = { contextTokens: usage?.inputTokens, contextWindow: usage?.maxPromptTokens };
    return [
      { type: "session", session, transcriptPath: path, ...context, ...inUse },
      ...textFacts(session, partsOf(row)),
    ];
  },
  database: {
    sessions: (path, files) =>
      files.query(path, HAS_TABLE).length > 0 ? [...linesLike(Listed, files.query(path, SESSIONS))] : [],
    read: (path, session, files) =>
      [...linesLike(Request, files.query(path, REQUESTS, session))].map(
        ({
          id,
          at,
          model,
          input_tokens,
          cache_read_tokens: cacheRead,
          cache_write_tokens: cacheWrite,
          output_tokens: output,
        }) => ({
          type: "usage",
          session,
          key: `${session} ${id}`,
          at,
          model,
          input: Math.max(0, input_tokens - cacheRead - cacheWrite),
          cacheRead,
          cacheWrite,
          output,
        }),
      ),
  },
};
