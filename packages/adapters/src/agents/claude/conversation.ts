import { dirname, join } from "node:path";
import * as z from "zod";
import type { ConversationSource, TranscriptPart } from "../../conversation.js";
import { linesLike, liveBranch, newestFirst, type TreeRow } from "../../helpers/index.js";
import { folder } from "./hooks.js";
import { userWords } from "./normalize.js";
import { partsOf, Row } from "./transcript-rows.js";

const Title = z.union([z.object({ customTitle: z.string() }), z.object({ aiTitle: z.string() })]);
/** Claude repeats its titles near the end of the file. */
const TITLE_ROWS = 200;

function parentOf({ subtype, parentUuid, logicalParentUuid, message }: Row): TreeRow["parent"] {
  if (subtype === "compact_boundary") return logicalParentUuid ?? undefined;
  // Calls that run at once, and their results, are siblings. Only a prompt can follow a rewind.
  return message?.content.some(({ type }) => type === "tool_result") ? undefined : parentUuid;
}

const Linked = Row.extend({ uuid: z.string() }).transform((row) => ({ ...row, id: row.uuid, parent: parentOf(row) }));

/** A command that runs a skill starts with its message. Claude's own commands, such as /compact, start with a name. */
const SKILL = /^<command-message>.*?<command-name>(.*?)<\/command-name>(?:\s*<command-args>(.*)<\/command-args>)?/s;

export function spokenIn(row: Row): TranscriptPart[] {
  const [, skill, words = ""] = (row.type === "user" && SKILL.exec(row.message?.content[0]?.text ?? "")) || [];
  // What the user types during a turn is attached to the next request.
  const typed = skill ? `${skill} ${words}`.trim() : userWords(row.attachment?.prompt ?? null);
  return typed ? [{ type: "prompt", text: typed, at: row.timestamp }] : partsOf(row);
}

export const conversation: ConversationSource = {
  locate({ sessionId, transcriptPath, subagent, ...place }, files) {
    const [projects, name] = [join(folder(place), "projects"), `${sessionId}.jsonl`];
    const isIn = (path: string): boolean => files.list(path).includes(name);
    // The file moves when the session enters or leaves a worktree.
    const project =
      transcriptPath && isIn(dirname(transcriptPath))
        ? undefined
        : files.list(projects).find((each) => isIn(join(projects, each)));
    const file = project ? join(projects, project, name) : transcriptPath;
    return file && subagent ? join(dirname(file), sessionId, "subagents", `agent-${subagent}.jsonl`) : file;
  },
  read: (file, _, files) => newestFirst(liveBranch(Linked, files.lastLines(file)), spokenIn),
  title(file, _, files) {
    const titles = [...linesLike(Title, files.lastLines(file), TITLE_ROWS)];
    const title = titles.find((each) => "customTitle" in each) ?? titles[0];
    return title && ("customTitle" in title ? title.customTitle : title.aiTitle);
  },
};
