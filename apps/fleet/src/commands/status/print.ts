import { accountLimits, nameWithTicket } from "@fleet/presentation";
import { type Group, groupOf, oneLine, type Session } from "@fleet/protocol";
import { printJson } from "../../shared/output.js";

export const STATUS_FORMATS = ["text", "tmux", "json"] as const;
export type StatusFormat = (typeof STATUS_FORMATS)[number];

type Summary = Record<Exclude<Group, "offline">, number> & {
  /** The session that has needed the user for longest. */
  next: Pick<Session, "id" | "name" | "state" | "reason" | "since" | "activity"> | null;
};

const NAME_LENGTH = 24;

const shortened = (name: string): string =>
  oneLine((name.length > NAME_LENGTH && nameWithTicket(name, NAME_LENGTH)) || name, NAME_LENGTH);

/** The sessions are in the list's order. */
function summarize(sessions: readonly Session[]): Summary {
  const summary: Summary = { needs: 0, done: 0, working: 0, idle: 0, found: 0, next: null };
  for (const session of sessions) {
    const group = groupOf(session);
    if (group !== "offline") summary[group]++;
    const { id, name, state, reason, since, activity } = session;
    if (group === "needs") summary.next ??= { id, name, state, reason, since, activity };
  }
  return summary;
}

function asText({ needs, done, working, idle, found, next }: Summary): string {
  const who = next && `${shortened(next.name)}${needs > 1 ? ", …" : ""}`;
  const counts = Object.entries({ done, working, idle, found }).map(([word, count]) => count > 0 && `${count} ${word}`);
  const parts = [who !== null && `${needs} ${needs === 1 ? "needs" : "need"} you (${who})`, ...counts];
  return parts.filter(Boolean).join(" · ") || "no sessions";
}

function asTmux({ needs, done, working, idle, found, next }: Summary): string {
  // tmux expands a command's output, and there `#` starts a format or a style.
  const name = shortened(next?.name ?? "").replaceAll("#", "##");
  const parts = [
    needs > 0 && `#[fg=black,bg=yellow,bold] ! ${needs} ${name} #[default]`,
    done > 0 && `#[bold]✓ ${done}#[default]`,
    working > 0 && `● ${working}`,
    idle + found > 0 && `· ${idle + found}`,
  ];
  return parts.filter(Boolean).join(" ");
}

export function printStatus(sessions: readonly Session[], format: StatusFormat): void {
  const [summary, limits] = [summarize(sessions), accountLimits(sessions, Date.now())];
  if (format === "json") printJson({ ...summary, ...(limits.length > 0 && { limits }) }, 0);
  else process.stdout.write(`${format === "tmux" ? asTmux(summary) : asText(summary)}\n`);
}
