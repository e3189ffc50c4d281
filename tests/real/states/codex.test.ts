import { codex } from "../support/drivers/index.js";
import { describeColumn, IN_FOUR } from "../support/state-table.js";

// Its pane is read only while it waits.
describeColumn(codex, "with pane evidence", { inBrief: 1, pane: true, together: [IN_FOUR[1], ["plan"]], partly: true });
describeColumn(codex, "without pane evidence", { inBrief: 1, pane: false, together: IN_FOUR });
