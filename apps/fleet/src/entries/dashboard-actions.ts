import type { DashboardOptions } from "@fleet/tui";
import { setupActions } from "../commands/dashboard/setup-actions.js";
import { startActions } from "../commands/dashboard/start-actions.js";
import { advances, drafts } from "../commands/dashboard/user-files.js";

/** All that the dashboard's first frame can do without. */
export const actions: Omit<DashboardOptions, "connect"> = {
  drafts,
  advances,
  setup: setupActions,
  starts: startActions,
  history: async (...args) => (await import("../shared/history.js")).readHistory(...args),
  demo: async () => (await import("../commands/demo/run.js")).runDemo(),
  jump: async (...args) => (await import("../commands/jump/run.js")).jumpFromDashboard(...args),
};
