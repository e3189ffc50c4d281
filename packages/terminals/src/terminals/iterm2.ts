import { selectByScript } from "../desktop.js";
import { ttyOf } from "../processes.js";
import type { TerminalProgram } from "../terminal.js";

// Selecting the session alone changes neither the tab nor the window.
const script = `
repeat with w in windows
  repeat with t in tabs of w
    repeat with s in sessions of t
      if (unique id of s) is wanted or (tty of s) is wanted then
        tell s to select
        tell t to select
        tell w to select
        activate
        return "found"
      end if
    end repeat
  end repeat
end repeat`;

const APP = { name: "iTerm2", bundle: "com.googlecode.iterm2", script };

export const iterm2: TerminalProgram = {
  kind: "iterm2",
  name: APP.name,
  process: /^iTerm/,
  // What comes before the colon is where the session was first opened.
  identify: (env) =>
    env.TERM_PROGRAM === "iTerm.app" ? (/:(\w[\w-]*)$/.exec(env.ITERM_SESSION_ID ?? "")?.[1] ?? "") : undefined,
  focus: async ({ id, pid }) => selectByScript(APP, id || ttyOf(pid)),
};
