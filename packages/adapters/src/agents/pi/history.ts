import { basename, join } from "node:path";
import * as z from "zod";
import { isoTime, lenient, pathsBelow, text, textFacts, tokens } from "../../helpers/index.js";
import type { HistoryFact, HistorySource } from "../../history.js";
import { partsOf, Row } from "./conversation.js";
import { folder } from "./extension.js";

const Usage = lenient(
  z.object({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens, cacheWrite1h: tokens }),
);
const Facts = z.object({
  type: z.string(),
  id: z.string(),
  timestamp: isoTime,
  cwd: text,
  name: text,
  model: text,
  /** That of a compaction, or of a branch's summary. */
  usage: Usage,
  message: lenient(z.object({ model: text, usage: Usage })),
});

export const history: HistorySource = {
  find({ home, env }, files, only = "") {
    const own = env.PI_CODING_AGENT_SESSION_DIR?.replace(/^~(?=\/|$)/, () => home);
    return [...pathsBelow(join(folder({ home, env }), "sessions"), 1, files), ...(own ? pathsBelow(own, 0, files) : [])]
      .filter((path) => path.endsWith(".jsonl") && basename(path).includes(`_${only}`))
      .map((path) => ({ path, kind: "lines" }));
  },
  ignoredLines: /"message":\{"role":"(toolResult|system)"/,
  read(value, { path, memory }) {
    const line = Facts.safeParse(value).data;
    if (line?.type === "session") memory.session = line.id;
    const { session } = memory;
    if (!line || typeof session !== "string") return [];
    const { type, id, timestamp: at, message } = line;
    if (type === "session") return [{ type, session, transcriptPath: path, cwd: line.cwd }];
    if (type === "session_info") return [{ type: "session", session, givenTitle: line.name }];
    memory.model = message?.model ?? line.model ?? memory.model;
    const row = Row.safeParse(value).data;
    const facts: HistoryFact[] = row ? textFacts(session, partsOf(row)) : [];
    const usage = message?.usage ?? line.usage;
    // A fork copies a row with its id and time. Not every provider gives a response an id.
    if (usage)
      facts.push({ type: "usage", session, key: `${id} ${at}`, at, model: String(memory.model ?? ""), ...usage });
    const contextTokens = message?.usage && message.usage.input + message.usage.cacheRead + message.usage.cacheWrite;
    return contextTokens ? [...facts, { type: "session", session, contextTokens }] : facts;
  },
};
