import { codexDaemon } from "../support/drivers/index.js";
import { describeColumn, IN_FOUR } from "../support/state-table.js";

// Its pane is read only while it waits.
describeColumn(codexDaemon, "with pane evidence", { inBrief: 0, pane: true, together: [IN_FOUR[1]], partly: true });
describeColumn(codexDaemon, "without pane evidence", { pane: false, together: IN_FOUR });
