import { run, succeeds } from "../run.js";
import { type Opener, SHELL, type Tab } from "../terminal.js";

const SESSION = "fleet";
/** A new server first reads the user's configuration, and runs its plugins. */
const START_DEADLINE_MS = 20_000;

// With more than one word, tmux runs a command itself, and not through the user's shell.
const running = ({ script, title }: Tab): string[] => ["-d", "-n", title, "--", SHELL, script];

/** tmux finds the caller's server and session by itself. */
export const tmuxWindows: Opener = {
  place: "a new tmux window",
  open: (tab) => run("tmux", ["new-window", ...running(tab)]),
};

/** For a caller whose own terminal can't open a tab. */
export const detachedTmux: Opener = {
  place: `the tmux session "${SESSION}"`,
  async open(tab) {
    const addWindow = (): Promise<string> => run("tmux", ["new-window", "-t", `=${SESSION}:`, ...running(tab)]);
    if (await succeeds(addWindow())) return;
    const start = ["new-session", "-s", SESSION, "-x", "120", "-y", "40", ...running(tab)];
    // Another start may have made the session meanwhile.
    await run("tmux", start, { deadlineMs: START_DEADLINE_MS }).catch((error: unknown) =>
      addWindow().catch(() => Promise.reject(error)),
    );
  },
};
