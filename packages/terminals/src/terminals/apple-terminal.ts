import { selectByScript } from "../desktop.js";
import { ttyOf } from "../processes.js";
import type { TerminalProgram } from "../terminal.js";

// Some windows, such as the settings, have no tabs to ask for.
const script = `
repeat with w in windows
  set candidates to {}
  try
    set candidates to tabs of w
  end try
  repeat with t in candidates
    if (tty of t) is wanted then
      set selected of t to true
      set miniaturized of w to false
      set frontmost of w to true
      activate
      return "found"
    end if
  end repeat
end repeat`;

const APP = { name: "Terminal", bundle: "com.apple.Terminal", script };

export const appleTerminal: TerminalProgram = {
  kind: "apple-terminal",
  name: APP.name,
  process: /^Terminal$/,
  identify: (env) => (env.TERM_PROGRAM === "Apple_Terminal" ? "" : undefined),
  focus: async ({ pid }) => selectByScript(APP, ttyOf(pid)),
};
