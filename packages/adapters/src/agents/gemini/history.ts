import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { pathsBelow, textFacts, tokens } from "../../helpers/index.js";
import type { HistoryFact, HistoryFile, HistorySource } from "../../history.js";
import { partsOf } from "./conversation.js";
import { folder } from "./hooks.js";
import { Message } from "./transcript-rows.js";

const Header = z.object({ sessionId: z.string() });
const Counted = z.object({
  tokens: z.object({ input: tokens, cached: tokens, output: tokens, thoughts: tokens, tool: tokens }),
});
/** A file's name has only so much of its session's id. */
const ID_IN_NAME = 8;

export const history: HistorySource = {
  find: (place, files, only = "") =>
    pathsBelow(join(folder(place), "tmp"), 0, files).flatMap((project) =>
      pathsBelow(join(project, "chats"), 0, files)
        .filter((path) => basename(path).includes(only.slice(0, ID_IN_NAME)))
        .flatMap((path) => (/\.jsonl?$/.test(path) ? path : pathsBelow(path, 0, files)))
        .map((path): HistoryFile => ({ path, kind: "lines" })),
    ),
  read(value, { path, memory }, files) {
    const isSubagent = basename(dirname(path)) !== "chats";
    const header = memory.session ? undefined : Header.safeParse(value).data;
    if (header) memory.session = isSubagent ? basename(dirname(path)) : header.sessionId;
    const { session } = memory;
    if (typeof session !== "string") return [];
    if (header && !isSubagent) {
      const cwd = files.text(join(path, "..", "..", ".project_root"))?.trim();
      return [{ type: "session", session, transcriptPath: path, cwd }];
    }
    const message = Message.safeParse(value).data;
    if (!message?.id) return [{ type: "session", session }];
    // A message with a call is written several times.
    const version = `${message.id} ${message.content?.length}`;
    const facts: HistoryFact[] = isSubagent || memory.version === version ? [] : textFacts(session, partsOf(message));
    memory.version = version;
    const counts = Counted.safeParse(value).data?.tokens;
    if (!counts) return facts;
    const { input, cached: cacheRead, output, thoughts, tool } = counts;
    const usage = { input: Math.max(0, input - cacheRead) + tool, cacheRead, cacheWrite: 0, output: output + thoughts };
    facts.push({
      type: "usage",
      session,
      key: message.id,
      at: message.timestamp,
      model: message.model ?? "",
      ...usage,
    });
    return isSubagent ? facts : [...facts, { type: "session", session, contextTokens: input }];
  },
};
