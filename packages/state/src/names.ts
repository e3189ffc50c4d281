import { basename } from "node:path";
import { type JournalEntry, oneLine } from "@fleet/protocol";
import { TITLE_LENGTH } from "@fleet/protocol/internal";
import type { SessionRecord, Step } from "./record.js";

const MOST_FORMER_NAMES = 8;

export const projectName = (session: SessionRecord): string =>
  session.project ?? (basename(session.cwd ?? "") || session.tool);

/** Its name while no other session has the same. */
export function plainName(session: SessionRecord): string {
  const project = projectName(session);
  return (
    oneLine(session.title ?? (session.branch ? `${project}:${session.branch}` : project), TITLE_LENGTH) || session.tool
  );
}

export const titleOf = ({ givenTitle, title, agentTitle, firstPrompt }: SessionRecord): string | null =>
  givenTitle ?? title ?? agentTitle ?? firstPrompt;

const asTitle = (text: string): string | null => oneLine(text, TITLE_LENGTH) || null;

export const noteTitles: Step = (session, { title, agent_title, event, prompt }) => {
  if (title !== null) session.title = asTitle(title);
  if (agent_title !== undefined) session.agentTitle = asTitle(agent_title);
  if (event === "UserPromptSubmit" && prompt) session.firstPrompt ??= asTitle(prompt);
};

export const renamed = (session: SessionRecord, { title }: JournalEntry): SessionRecord => ({
  ...session,
  givenTitle: asTitle(title ?? ""),
});

/** Keeps the name and the title that an event has replaced, since a script or the user may still go by them. */
export function withFormerNames(session: SessionRecord, before: SessionRecord | undefined): SessionRecord {
  if (
    !before ||
    (before.branch === session.branch && before.title === session.title && titleOf(before) === titleOf(session))
  )
    return session;
  const current = [plainName(session), titleOf(session)];
  const all = new Set([...session.formerNames, plainName(before), titleOf(before) ?? plainName(before)]);
  session.formerNames = [...all].filter((name) => !current.includes(name)).slice(-MOST_FORMER_NAMES);
  return session;
}
