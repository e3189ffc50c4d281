import { ruleOutWindow, windowOf, xdotool } from "../desktop.js";
import type { TerminalProgram } from "../terminal.js";

/** Any terminal that sets `WINDOWID` for its shells. */
export const x11: TerminalProgram = {
  kind: "x11",
  name: "X11",
  process: /^(xterm|u?rxvtd?|st|alacritty|konsole|xfce4-terminal)$/,
  scope: "DISPLAY",
  identify: windowOf,
  async focus({ env, id }) {
    await xdotool(env, "windowactivate", id);
    return { reached: "window" };
  },
  isInView: ({ env }) => ruleOutWindow(env),
};
