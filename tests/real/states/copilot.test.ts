import { copilot } from "../support/drivers/index.js";
import { describeColumn, IN_FOUR } from "../support/state-table.js";

// Its pane is read only while it waits.
describeColumn(copilot, "with pane evidence", { inBrief: 1, pane: true, together: [IN_FOUR[1]], partly: true });
describeColumn(copilot, "without pane evidence", { inBrief: 1, pane: false, together: IN_FOUR });
