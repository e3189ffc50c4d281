import type { OpenRequest } from "@fleet/protocol/internal";

/** Splits the output of `revealHidden` so that every second part is a marker, such as `⟨U+202E⟩` or `↵`. */
export const MARK = /(⟨U\+[0-9A-F]+⟩|↵)/;
export const CUT_SHORT = "This is cut short. Its terminal has the rest.";
export const SENT_WORDS = { allow: "Approval sent.", deny: "Denial sent.", choose: "Answer sent." };
export const AWAY_WORDS = {
  on: "Away mode is on: requests wait for you here, also where that hides an agent's own prompt.",
  off: "Away mode is off.",
};

/** A line feed starts another command, so it is marked to tell it from wrapping. */
export const markLineFeeds = (command: string): string => command.replaceAll("\n", "↵\n");

export function requestHeading({ kind, detail, effect, sent }: OpenRequest): string {
  if (sent) return `${SENT_WORDS[sent === "allow" || sent === "deny" ? sent : "choose"]} Waiting for it to move`;
  if (kind === "question") return "Asks";
  if (kind === "plan") return "Proposes a plan";
  if (kind !== "permission") return "Needs input";
  const verbs = effect?.files.map(({ verb }) => verb).filter((verb) => verb !== "touches") ?? [];
  if (verbs.length > 0 && verbs.every((verb) => verb === "reads")) return "Wants to read";
  if (verbs.length > 0 || detail?.diff) return "Wants to edit";
  const tool = detail?.tool;
  return detail?.command ? `Wants to run (${tool ?? "shell"})` : tool ? `Wants to use ${tool}` : "Wants permission";
}
