// Shared with fleet's other packages, which are released together with this one. Not a public interface.
export { type Channel, deliver, type Outcome, sent, skipped } from "./alerts/channel.js";
export { commandChannel, endCommands } from "./alerts/command.js";
export { desktopChannel } from "./alerts/desktop.js";
export { deliverUnobserved } from "./alerts/direct.js";
export { alertOf, FRESH_MS, isWanted, type Need, testAlert } from "./alerts/need.js";
export { type AlertConfig, notifySettings } from "./alerts/settings.js";
export { askedKey, TURN_OVER } from "./alerts/unobserved.js";
export { type Collector, collectorLock, observerLock, openCollector } from "./collector.js";
export { guard, remedyFor } from "./custom/guard.js";
export { customAdapters, loadModule } from "./custom/load.js";
export { adaptersFolder, clearFault, readAdded, writeAdded } from "./custom/store.js";
export { isBuiltIn, problemOf, trialProblem } from "./custom/trial.js";
export { abridge } from "./inbox/abridge.js";
export { reportsFromAfar } from "./inbox/afar.js";
export { describeCall, type Report } from "./inbox/complete.js";
export { listInbox, type SkipCause } from "./inbox/files.js";
export { formatInboxFile } from "./inbox/format.js";
export { createIntake, profileIn } from "./inbox/intake.js";
export { readInbox } from "./inbox/read.js";
export { TEST_EVENT, testInput } from "./inbox/test-event.js";
export { type JournalPosition, readJournal, recentEntries } from "./journal/segments.js";
export { countSkipped, readSkipped } from "./journal/skipped.js";
export { tailJournal } from "./journal/tail.js";
export { hookCommand, passedVariables, shellQuote } from "./launcher.js";
export { checkSocketFolder, ensureHome } from "./paths.js";
export { installRuntime, type Runtime } from "./runtime.js";
export {
  changesSessionFile,
  readSessionFile,
  removeSessionFile,
  sessionFileName,
  updateSessionFiles,
} from "./session-files.js";
export { decodeUtf8, lineAt, MEND_THE_LINE, parseStrictly, SAVE_AS_UTF8, utf16Encoding } from "./system/edited-json.js";
export {
  changedAt,
  errorCode,
  jsonLines,
  listFolder,
  readJson,
  readRange,
  readText,
  replaceFile,
  unlessUnavailable,
  writeJson,
} from "./system/files.js";
export { acquireLock, type Lock, lockOwner, whileLocked } from "./system/lock.js";
export {
  askSystem,
  hasProcFolder,
  isAlive,
  type ProcessInfo,
  pidExists,
  readProcess,
  readProcesses,
  variablesOf,
} from "./system/processes.js";
export { projectOf } from "./system/project.js";
export { readCommentedJson, readUserFile, writeUserFile } from "./system/user-file.js";
