import { isMac, raise, selectByScript } from "../desktop.js";
import { ttyOf } from "../processes.js";
import type { TerminalProgram } from "../terminal.js";

// It fails in versions whose terminals have no `tty`, and then only the app is raised.
const script = `
repeat with t in terminals
  if (tty of t) is wanted then
    focus t
    activate
    return "found"
  end if
end repeat`;

const APP = { name: "Ghostty", bundle: "com.mitchellh.ghostty", script };

export const ghostty: TerminalProgram = {
  kind: "ghostty",
  name: APP.name,
  process: /^ghostty$/,
  identify: (env) => (env.TERM_PROGRAM === "ghostty" ? "" : undefined),
  focus: async ({ env, pid }) =>
    isMac() ? selectByScript(APP, ttyOf(pid)) : raise(APP.bundle, env, "pick its tab in Ghostty"),
};
