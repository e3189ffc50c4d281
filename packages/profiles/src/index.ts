export { execWithRow } from "./exec/run.js";
export { choiceNames, findChoice, planChoice } from "./launch/choice.js";
export { describeLaunch, MASK } from "./launch/describe.js";
export { type Launch, planLaunch } from "./launch/plan.js";
export { exitCodeOf, startLaunch } from "./launch/start.js";
export { type PoolRun, runPool } from "./pools/run.js";
export { type NewTask, planNewTask, usualAgent } from "./sessions/new-task.js";
export type { Opened } from "./sessions/open-tab.js";
export { recentChoices } from "./sessions/recent.js";
export { FolderGone, type ResumeOptions } from "./sessions/resume.js";
export { runHere } from "./sessions/run-here.js";
export type { Start, StartContext } from "./sessions/start.js";
export { Starter } from "./sessions/starter.js";
export {
  addPool,
  addProfile,
  changeProfile,
  deletePool,
  deleteProfile,
  type ProfileChange,
  setVariable,
  unsetVariable,
} from "./store/changes.js";
export { checkFields, checkKey, checkNewName, problemsOf } from "./store/checks.js";
export { editModels, inspectModels, type Models, readModels } from "./store/file.js";
export { findProfile, toolOf } from "./store/find.js";
export { keySourceOf, maskUrl, type ShownProfile, shownProfile, shownValue } from "./store/shown.js";
export { listWorktrees, type WorktreeState } from "./worktrees/inspect.js";
export { removeIfSafe } from "./worktrees/remove.js";
