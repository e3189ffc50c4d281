import { selectByScript, tellApp } from "../desktop.js";
import { ttyOf } from "../processes.js";
import { SHELL, type TerminalProgram } from "../terminal.js";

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

const newTab = `
tell current window
  set earlier to current tab
  create tab with default profile command wanted
  tell earlier to select
end tell`;

const APP = { name: "iTerm2", bundle: "com.googlecode.iterm2", script };

export const iterm2: TerminalProgram = {
  kind: "iterm2",
  name: APP.name,
  process: /^iTerm/,
  // What comes before the colon is where the session was first opened.
  identify: (env) =>
    env.TERM_PROGRAM === "iTerm.app" ? (/:(\w[\w-]*)$/.exec(env.ITERM_SESSION_ID ?? "")?.[1] ?? "") : undefined,
  opener: () => ({
    place: "a new iTerm2 tab",
    // iTerm2 splits the command into words itself, and knows double quotes.
    open: (tab) => tellApp({ ...APP, script: newTab }, `${SHELL} ${JSON.stringify(tab.script)}`),
  }),
  focus: async ({ id, pid }) => selectByScript(APP, id || ttyOf(pid)),
};
