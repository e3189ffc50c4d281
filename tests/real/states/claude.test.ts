import { claude } from "../support/drivers/index.js";
import { describeColumn, IN_FOUR } from "../support/state-table.js";

// Its adapter reads no pane.
describeColumn(claude, "without pane evidence", { pane: false, together: IN_FOUR });
describeColumn(claude, "with no hooks", { inBrief: 1, hooks: false, pane: false, together: IN_FOUR });
describeColumn(claude, "with its mod kept out", {
  inBrief: 1,
  mod: false,
  pane: false,
  together: IN_FOUR.slice(0, 3),
  partly: true,
});
