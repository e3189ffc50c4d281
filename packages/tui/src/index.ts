export { runDashboard } from "./dashboard.js";
export type {
  AgentSetup,
  DashboardOptions,
  DraftStorage,
  HandOver,
  Problem,
  SavedDrafts,
  SetupActions,
  SetupChange,
  Survey,
} from "./options.js";
