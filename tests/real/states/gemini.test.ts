import { gemini } from "../support/drivers/index.js";
import type { MomentName } from "../support/moments.js";
import { describeColumn } from "../support/state-table.js";

const together: MomentName[][] = [
  ["launched", "turn-finished", "thinking", "tool-running", "subagent", "quit"],
  ["permission-prompt", "approved-long-command", "denied", "question", "plan"],
  ["esc-while-thinking", "esc-during-answer", "esc-during-tool", "killed-mid-turn"],
  ["cleared", "error-400", "error-401", "error-429", "killed-while-idle"],
];

describeColumn(gemini, "with pane evidence", { inBrief: 2, pane: true, together });
// Its pane is read only while it waits.
describeColumn(gemini, "without pane evidence", { inBrief: 0, pane: false, together: [together[1]], partly: true });
