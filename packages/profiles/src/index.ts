export { execWithRow } from "./exec/run.js";
export { describeLaunch, MASK } from "./launch/describe.js";
export { type Launch, planLaunch } from "./launch/plan.js";
export { exitCodeOf, startLaunch } from "./launch/start.js";
export { type PoolRun, runPool } from "./pools/run.js";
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
