import {
  ageOf,
  collisionWords,
  colourOf,
  duration,
  fullContextWords,
  glyphText,
  headlinePhrases,
  labelOf,
  nameWithTicket,
  queueWords,
  taskOf,
} from "@fleet/presentation";
import { type ChangeCounts, groupOf, printable, type Session } from "@fleet/protocol";
import type { ReactNode } from "react";
import { clock } from "./feed.js";
import { Name } from "./Name.js";

/** About as much as a phone shows. */
const NAME_LENGTH = 26;
const HOUR_MS = 3_600_000;

export const colourClass = (session: Session): string => (session.link !== "down" && colourOf(session)) || "grey";

export const Counts = ({ added, removed }: Pick<ChangeCounts, "added" | "removed">): ReactNode => (
  <span className="counts">
    <ins>+{added}</ins> <del>-{removed}</del>
  </span>
);

export const Headline = ({ session }: { session: Session }): ReactNode => (
  <span className="headline">
    {headlinePhrases(session, clock.use()).map(({ text, tone }, index) => (
      <span key={index} className={tone}>
        {printable(text)}
      </span>
    ))}
  </span>
);

/** A session's name, age and place and, with `hasHeadline`, one line on what it is doing. */
export function Summary({ session, hasHeadline = true }: { session: Session; hasHeadline?: boolean }): ReactNode {
  const now = clock.use();
  const { tool, host, branch, changes } = session;
  const age = ageOf(session, now);
  const [name, task] = [labelOf(session), taskOf(session)];
  return (
    <div className="summary">
      <span className="glyph" aria-hidden>
        {glyphText(session, now)}
      </span>
      <span className="title">
        <strong>
          <Name text={(name.length > NAME_LENGTH && nameWithTicket(name, NAME_LENGTH)) || name} />
        </strong>{" "}
        <small>
          {printable(
            [
              !name.endsWith(`@${tool}`) && tool,
              !name.startsWith(`${host}/`) && host,
              !name.includes(`:${branch}`) && branch,
              queueWords(session),
              fullContextWords(session),
              collisionWords(session),
            ]
              .filter(Boolean)
              .join(" · "),
          )}
        </small>
      </span>
      <small>{duration(age, groupOf(session) === "needs" && age >= HOUR_MS ? 2 : 1)}</small>
      {task && <span className="task">{printable(task)}</span>}
      {hasHeadline && <Headline session={session} />}
      {hasHeadline && changes && changes.files > 0 && groupOf(session) === "done" && <Counts {...changes} />}
    </div>
  );
}
