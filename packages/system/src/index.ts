export { amendUserFile, type Stored } from "./amend-user-file.js";
export { decodeUtf8, lineAt, MEND_THE_LINE, parseStrictly, SAVE_AS_UTF8, utf16Encoding } from "./edited-json.js";
export {
  changedAt,
  errorCode,
  isSamePath,
  jsonLines,
  listFolder,
  readJson,
  readRange,
  readText,
  unlessUnavailable,
} from "./files.js";
export { type Checkout, commitOf, findCheckout, type Project, projectOf } from "./git/checkout.js";
export { type Comparison, compareCheckout } from "./git/compare-checkout.js";
export { acquireLock, type Lock, type LockOwner, lockFolderFor, lockOwner, whileLocked } from "./lock.js";
export { collectGarbage } from "./memory.js";
export { checkSocketFolder, ensureHome, type FleetPaths, fleetPaths, pathsAt } from "./paths.js";
export { NotYetKnown } from "./processes/calls.js";
export { systemProcesses } from "./processes/index.js";
export { askProcesses, type PatientInspector, type ProcessInspector, pidExists } from "./processes/inspector.js";
export { isContained, isElsewhere, isOtherSpace, ownSpace, usesProc } from "./processes/namespace.js";
export type { ProcessInfo } from "./processes/source.js";
export { copiesOnPath } from "./programs.js";
export { shellQuote, shellWord } from "./shell.js";
export { readCommentedJson, readUserFile, writeUserFile } from "./user-file.js";
export { alarm, coalesced, type Watch, watchPath } from "./watch.js";
export { makeFolder, replaceFile, writeJson } from "./write-files.js";
