export { type Collector, type CollectorOptions, collectorLock, observerLock, openCollector } from "./collector.js";
export { otherHooksRun } from "./evidence/other-hooks.js";
export { REST_MS, StopCheck } from "./evidence/stop-check.js";
export { Tail } from "./evidence/tail.js";
export { tmuxServerOf } from "./evidence/tmux-server.js";
export { listInbox, type SkipCause, writeInboxFile } from "./inbox/files.js";
export {
  CANONICAL,
  formatInboxFile,
  INBOX_FORMAT,
  INBOX_PROBES,
  INBOX_SLOTS,
  type InboxHeader,
} from "./inbox/format.js";
export { readInbox } from "./inbox/read.js";
export { abridge } from "./intake/abridge.js";
export type { Report } from "./intake/complete.js";
export { createIntake, profileIn } from "./intake/index.js";
export { reportOn } from "./intake/own-events.js";
export { withRelations } from "./intake/relations.js";
export { remoteReports } from "./intake/remote-events.js";
export { roleOf } from "./intake/role.js";
export { testInput } from "./intake/test-event.js";
export { readJournal, recentEntries } from "./journal/segments.js";
export { countSkipped, readSkipped } from "./journal/skipped.js";
export { tailJournal } from "./journal/tail.js";
export { openJournal } from "./journal/writer.js";
export { lostSessions } from "./lost-sessions.js";
export { foldPastSessions } from "./past-sessions.js";
export {
  changesSessionFile,
  readSessionFile,
  removeOldSessionFiles,
  removeSessionFile,
  sessionFileName,
  updateSessionFiles,
} from "./session-files.js";
export { bootTime, noteObserverStop } from "./shutdowns.js";
export { foldJournal, saveSnapshot } from "./snapshot.js";
