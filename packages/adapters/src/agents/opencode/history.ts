import * as z from "zod";
import { linesLike, text, tokens } from "../../helpers/index.js";
import type { HistoryFact, HistorySource } from "../../history.js";
import { databaseOf } from "./conversation.js";

const SESSIONS = `
  select s.id, concat_ws(' ', s.time_updated, s.title, count(m.id), max(m.time_updated)) as revision
  from session s left join message m on m.session_id = s.id group by s.id`;
const SESSION = "select title, directory, parent_id from session where id = ?";
const TEXTS = `
  select m.data ->> 'role' as role, m.time_created as at, p.data ->> 'text' as text
  from message m join part p on p.message_id = m.id
  where m.session_id = ? and p.data ->> 'type' = 'text' and p.data ->> 'synthetic' is not 1 and m.data ->> 'summary' is not 1
  order by m.time_created, m.id, p.id`;
// A fork copies messages under new ids and with their old times.
const REQUESTS = `
  select m.id as key, m.time_created as at, m.data ->> 'modelID' as model,
    m.data ->> '$.tokens.input' as input, m.data ->> '$.tokens.output' + m.data ->> '$.tokens.reasoning' as output,
    m.data ->> '$.tokens.cache.read' as cacheRead, m.data ->> '$.tokens.cache.write' as cacheWrite
  from message m join session s on s.id = m.session_id
  where s.id = ? and m.data ->> 'role' = 'assistant' and m.time_created >= s.time_created
  order by m.time_created, m.id`;

const Listed = z.object({ id: z.string(), revision: z.string() });
const Session = z.object({ title: z.string(), directory: text, parent_id: text });
const Text = z.object({ role: z.string(), at: z.number(), text: z.string() });
const Request = z.object({
  key: z.string(),
  at: z.number(),
  model: z.string(),
  input: tokens,
  output: tokens,
  cacheRead: tokens,
  cacheWrite: tokens,
});

export const history: HistorySource = {
  find: (place) => [{ path: databaseOf(place), kind: "database" }],
  database: {
    sessions: (path, files) => [...linesLike(Listed, files.query(path, SESSIONS))],
    read(path, session, files) {
      const rows = <T>(schema: z.ZodType<T>, sql: string): T[] => [
        ...linesLike(schema, files.query(path, sql, session)),
      ];
      const requests = rows(Request, REQUESTS);
      const contextTokens = requests
        .map(({ input, cacheRead, cacheWrite }) => input + cacheRead + cacheWrite)
        .findLast(Boolean);
      return [
        ...rows(Session, SESSION).map(({ title, directory: cwd, parent_id: parent }): HistoryFact => {
          const named = title.startsWith("New session - ") ? null : title;
          return { type: "session", session, transcriptPath: path, title: named, cwd, parent, contextTokens };
        }),
        ...rows(Text, TEXTS).map(
          ({ role, ...said }): HistoryFact => ({ type: role === "user" ? "prompt" : "answer", session, ...said }),
        ),
        ...requests.map((request): HistoryFact => ({ type: "usage", session, ...request })),
      ];
    },
  },
};
