import { bundleOf, raise } from "../desktop.js";
import type { TerminalProgram } from "../terminal.js";

/** Any other terminal or editor on macOS. Only its app can be raised. */
export const macApp: TerminalProgram = {
  kind: "app",
  name: "its app",
  identify: bundleOf,
  focus: ({ id }) => raise(id, {}, "pick its window there"),
};
