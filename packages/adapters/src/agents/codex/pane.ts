import type { Evidence, PaneSource } from "../../evidence.js";
import { trustDialog } from "../../helpers/index.js";

export const pane: PaneSource = {
  dialog({ title, text }) {
    // A dialog's keys are the screen's last line. The same words further up would be conversation.
    const keys = text.trimEnd().split("\n").at(-1) ?? "";
    if (/enter to confirm or esc to cancel/i.test(keys)) return "permission";
    if (/enter select · esc back/.test(keys) && text.includes("Implement this plan?")) return "plan";
    if (title.includes("Action Required")) return "input";
    return /^›/m.test(text) ? "none" : undefined;
  },
};

export const startDialog: Evidence["startDialog"] = (process) =>
  /^ *Hooks need review$/m.test(process.screen ?? "") ? "Its hooks need your review" : trustDialog(process);
