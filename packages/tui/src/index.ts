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
  StartActions,
  StartMeans,
  StartOutcome,
  Survey,
  Task,
  TaskChoices,
} from "./options.js";
