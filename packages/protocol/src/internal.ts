// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { countChanges } from "./count-changes.js";
export { parseDuration } from "./duration.js";
export { messageOf } from "./error.js";
export { closingQuestion, firstSentence } from "./gist.js";
export { HookOrigin, InstalledPlugin } from "./installed.js";
export { parseJson, wellFormed } from "./json.js";
export { lenient } from "./lenient.js";
export { ACT_DEADLINE_MS, ANSWER_MS, PLUGIN_RETRY_MS, TITLE_LENGTH } from "./limits.js";
export { NEARLY_FULL_PERCENT, resetOf } from "./limits-reset.js";
export { checkMode } from "./modes.js";
export { GROUPS, hasEnded } from "./order.js";
export { ANY_PROGRAM, isProgramStatus, PROGRAM_STATUSES, type ProgramStatus } from "./program-status.js";
export { DraftsFile, QueueFile } from "./prompt.js";
export { type Host, HostName } from "./remote.js";
export { requestKindOf } from "./request.js";
export type { OpenRequest, SessionSetting } from "./session.js";
export { commandSign, isSlashCommand, visiblePart } from "./slash-command.js";
export { parseEntry } from "./stored.js";
export { TERMINAL_VARIABLES } from "./terminal.js";
export { clip, revealHidden, summaryLine } from "./text.js";
export { USAGE_GROUPINGS } from "./usage-groupings.js";
