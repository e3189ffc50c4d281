export { isExpired, SILENT_LISTED_MS } from "./expiry.js";
export { type Change, changesOf, type Folded, foldIn } from "./fold.js";
export { linkOf } from "./mirror.js";
export { plainName, projectName, titleOf } from "./names.js";
export { newNeeds, type OpenNeed, openNeeds } from "./needs.js";
export {
  foundSessionId,
  isAtRest,
  isTurnOpen,
  newRecord,
  type PendingRequest,
  RECORD_VERSION,
  type SessionRecord,
  sameProcess,
  sessionKey,
} from "./record.js";
export { PROMPT_ARRIVES_MS } from "./sent-prompts.js";
export { shiftTimes } from "./times.js";
export { toToolCall } from "./turn-log.js";
