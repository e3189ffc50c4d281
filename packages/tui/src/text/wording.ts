import { colourOf, glyphText, headlinePhrases } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { type Line, type Span, span } from "./line.js";

export function glyph(session: Session, now: number): Span {
  const colour = colourOf(session);
  return span(glyphText(session, now), colour ? { colour, bold: true } : { dim: true });
}

export function headline(session: Session, now: number): Line {
  const styles = {
    lead: { colour: colourOf(session), bold: true },
    plain: {},
    dim: { dim: true },
    doubt: { colour: "magenta" },
  } as const;
  return headlinePhrases(session, now).map(({ text, tone }) => span(text, styles[tone]));
}
