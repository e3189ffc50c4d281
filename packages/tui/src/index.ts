export { runDashboard } from "./dashboard.js";
export type {
  AgentSetup,
  DashboardOptions,
  DraftStorage,
  HandOver,
  Problem,
  SavedDrafts,
  SessionHistory,
  SetupActions,
  SetupChange,
  Survey,
} from "./options.js";
