import type { PaneSource } from "../../evidence.js";

/** `/new` sends no event and writes no file. It shows the home screen, the only one that says "Ask anything". */
export const pane: PaneSource = {
  isBlank: ({ title, text }) => title === "OpenCode" && /┃ +Ask anything/.test(text),
};
