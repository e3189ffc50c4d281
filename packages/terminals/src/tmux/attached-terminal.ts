import { type PaneAddress, tmux } from "./panes.js";

/** The terminal that was last used on a pane's session. */
export interface AttachedTerminal {
  /** Its `TERM`, and what it calls itself. */
  terminal: string;
  overSsh: boolean;
  /** Sequences that the pane passes through reach it. */
  getsPassthrough: boolean;
}

/** Asks tmux who is attached now, since a pane's variables date from when it was opened. Undefined if nobody is. */
export async function attachedTerminalOf({ socket, id }: PaneAddress): Promise<AttachedTerminal | undefined> {
  const facts = await tmux(socket, [
    ["list-clients", "-t", id, "-F", "client #{client_activity} #{client_termname} #{client_termtype}"],
    ["display-message", "-p", "-t", id, "passthrough #{allow-passthrough} #{window_active}"],
    ["show-environment", "-t", id],
  ]);
  const [latest] = [...facts.matchAll(/^client (\d+) (.*)$/gm)].sort((a, b) => Number(b[1]) - Number(a[1]));
  if (!latest) return undefined;
  return {
    terminal: latest[2] ?? "",
    overSsh: /^SSH_CONNECTION=./m.test(facts),
    // Unless `allow-passthrough` is `all`, tmux passes nothing on from a window that is not visible.
    getsPassthrough: !/^passthrough (0|off|(1|on) 0)\b/m.test(facts),
  };
}
