import { opencode } from "../support/drivers/index.js";
import { describeColumn } from "../support/state-table.js";

// A row outlasts `/new`, so no moment follows one that ends in the state that it expects.
const together = [
  ["launched", "thinking", "tool-running", "permission-prompt", "denied", "question", "subagent", "killed-mid-turn"],
  ["cleared", "esc-while-thinking", "error-401", "esc-during-answer", "error-400", "esc-during-tool", "quit"],
  ["turn-finished", "approved-long-command", "error-429", "killed-while-idle"],
];

describeColumn(opencode, "with pane evidence", { inBrief: 1, pane: true, together });
// Its pane tells of nothing but a new conversation.
describeColumn(opencode, "without pane evidence", { inBrief: 0, pane: false, together: [together[1]], partly: true });
