import * as z from "zod";
import { isMac, raise, ruleOutWindow } from "../desktop.js";
import { idleSeconds } from "../processes.js";
import { runFirst } from "../run.js";
import { digits, LOOKING_SECONDS, nowhere, SHELL, type TerminalProgram, type Variables } from "../terminal.js";

const BUNDLE = "net.kovidgoyal.kitty";
const SWITCH_ON = "set `allow_remote_control socket-only` and `listen_on unix:/tmp/kitty` in kitty.conf";

const Focusable = z.object({ is_focused: z.boolean() });
const Listing = z.array(
  Focusable.extend({
    tabs: z.array(Focusable.extend({ windows: z.array(Focusable.extend({ id: z.number(), pid: z.number() })) })),
  }),
);

/** A variable must not make fleet call another machine. */
const listens = (env: Variables): boolean => /^(unix:|tcp:(localhost|127\.0\.0\.1):)/.test(env.KITTY_LISTEN_ON ?? "");

function remote(env: Variables, ...args: string[]): Promise<string> {
  const programs = ["kitty", ...(isMac() ? ["/Applications/kitty.app/Contents/MacOS/kitty"] : [])];
  return runFirst(programs, ["@", `--to=${env.KITTY_LISTEN_ON}`, ...args]);
}

export const kitty: TerminalProgram = {
  kind: "kitty",
  name: "kitty",
  process: /^kitty$/,
  scope: "KITTY_LISTEN_ON",
  identify: (env) => digits(env.KITTY_WINDOW_ID),
  opener: ({ env }) =>
    listens(env)
      ? {
          place: "a new kitty tab",
          open: ({ script, title }) =>
            remote(env, "launch", "--type=tab", "--keep-focus", `--tab-title=${title}`, SHELL, script),
        }
      : undefined,

  async focus({ env, id }) {
    if (!listens(env)) return raise(BUNDLE, env, SWITCH_ON);
    try {
      await remote(env, "focus-window", `--match=id:${id}`);
      return { reached: "pane" };
    } catch (error) {
      const { stderr = "" } = error as { stderr?: string };
      if (/No matching windows/i.test(stderr)) return nowhere("its kitty window has gone");
      if (/Remote control is disabled/i.test(stderr)) return raise(BUNDLE, env, SWITCH_ON);
      throw error;
    }
  },

  async isInView({ env, id }) {
    if (!listens(env)) return ruleOutWindow(env);
    const isFocused = ({ is_focused }: z.infer<typeof Focusable>): boolean => is_focused;
    const listing = Listing.parse(JSON.parse(await remote(env, "ls")));
    const window = listing.find(isFocused)?.tabs.find(isFocused)?.windows.find(isFocused);
    return window?.id === Number(id) && idleSeconds(window.pid) < LOOKING_SECONDS.focused;
  },
};
