import { printable } from "@fleet/protocol";
import type { ReactNode } from "react";

const KEPT_END = 8;

/** A name that is cut in its middle where it doesn't fit, since similar names differ at their ends. */
export function Name({ text }: { text: string }): ReactNode {
  const characters = [...new Intl.Segmenter().segment(printable(text))].map(({ segment }) => segment);
  // A screen reader would say the two parts as two words.
  return (
    <span className="name">
      <span className="unseen">{printable(text)}</span>
      <span aria-hidden className="start">
        {characters.slice(0, -KEPT_END).join("")}
      </span>
      <span aria-hidden>{characters.slice(-KEPT_END).join("")}</span>
    </span>
  );
}
