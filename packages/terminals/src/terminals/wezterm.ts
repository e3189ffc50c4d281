import { isMac, raise } from "../desktop.js";
import { runFirst, succeeds } from "../run.js";
import { digits, SHELL, type TerminalProgram, type Variables } from "../terminal.js";

function cli(env: Variables, ...args: string[]): Promise<string> {
  const programs = ["wezterm", ...(isMac() ? ["/Applications/WezTerm.app/Contents/MacOS/wezterm"] : [])];
  return runFirst(programs, ["cli", "--no-auto-start", ...args], {
    env: { WEZTERM_UNIX_SOCKET: env.WEZTERM_UNIX_SOCKET },
  });
}

export const wezterm: TerminalProgram = {
  kind: "wezterm",
  name: "WezTerm",
  process: /^wezterm/,
  scope: "WEZTERM_UNIX_SOCKET",
  identify: (env) => (env.TERM_PROGRAM === "WezTerm" ? digits(env.WEZTERM_PANE) : undefined),
  opener: ({ env, id }) => ({
    place: "a new WezTerm tab",
    async open({ script }) {
      await cli(env, "spawn", "--pane-id", id, "--", SHELL, script);
      // A new tab always takes the focus.
      await succeeds(cli(env, "activate-pane", "--pane-id", id));
    },
  }),

  async focus({ env, id }) {
    await cli(env, "activate-pane", "--pane-id", id);
    // That selects the pane and its tab, but leaves the window where it is.
    const { reached, remedy } = await raise("com.github.wez.wezterm", env, "switch to WezTerm to see it");
    return reached === "nowhere" ? { reached: "pane", remedy } : { reached: "pane" };
  },
};
