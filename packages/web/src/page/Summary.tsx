import { ageOf, colourOf, duration, glyphText, headlinePhrases } from "@fleet/presentation";
import { printable, type Session } from "@fleet/protocol";
import type { ReactNode } from "react";
import { clock } from "./feed.js";

export const colourClass = (session: Session): string => (session.link !== "down" && colourOf(session)) || "grey";

/** A session's name, age and place and, with `hasHeadline`, one line on what it is doing. */
export function Summary({ session, hasHeadline = true }: { session: Session; hasHeadline?: boolean }): ReactNode {
  const now = clock.use();
  const { name, tool, host, branch } = session;
  return (
    <div className="summary">
      <span className="glyph" aria-hidden>
        {glyphText(session, now)}
      </span>
      <span className="title">
        <strong>{printable(name)}</strong>{" "}
        <small>{printable([tool, !name.startsWith(`${host}/`) && host, branch].filter(Boolean).join(" · "))}</small>
      </span>
      <small>{duration(ageOf(session, now))}</small>
      {hasHeadline && (
        <span className="headline">
          {headlinePhrases(session, now).map(({ text, tone }, index) => (
            <span key={index} className={tone}>
              {printable(text)}
            </span>
          ))}
        </span>
      )}
    </div>
  );
}
