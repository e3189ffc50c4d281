export { AdapterFault, AddedAdapter, AddedAdapters } from "./added.js";
export { Alert, Delivery } from "./alert.js";
export { ChangeCounts, ChangedFile, Changes, PatchChoice } from "./changes.js";
export { ConfigFile } from "./config.js";
export { ControlCall, ControlResults, HoldMessage, ObserverStatus, Origin, Topic, Update } from "./control.js";
export {
  Conversation,
  ConversationCall,
  ConversationItem,
  ConversationQuery,
  ConversationText,
} from "./conversation.js";
export { CheckedPath, FileEffect, Hunk, RequestEffect } from "./effect.js";
export { FleetError } from "./error.js";
export { type EventInput, EventName, FleetEvent, ProcessId, parseEvent } from "./event.js";
export { InstalledFile, InstalledFiles } from "./installed.js";
export { CONTROL_VERSION, LIMITS } from "./limits.js";
export { type Group, groupOf, sortSessions } from "./order.js";
export { PromptReceipt, PromptTiming, QueuedPrompt } from "./prompt.js";
export { EventPage, HostsFile, WebFile } from "./remote.js";
export { AlwaysRule, Answer, AnswerForm, FileChange, Mode, Question, RequestDetail, RequestKind } from "./request.js";
export {
  Evidence,
  Reason,
  SentPrompt,
  Session,
  SessionAction,
  SessionDetail,
  SessionRequest,
  STATES,
  State,
  ToolCall,
  Turn,
} from "./session.js";
export {
  JournalEntry,
  ModelsFile,
  NotifyFile,
  Pool,
  Profile,
  SessionFile,
  SkippedFile,
  SnapshotFile,
} from "./stored.js";
export { Terminal } from "./terminal.js";
export { oneLine, printable } from "./text.js";
export {
  AccountLimits,
  LimitReading,
  LimitWindow,
  PastSession,
  PricesFile,
  SessionUsage,
  UsageGrouping,
  UsageReport,
  UsageRow,
} from "./usage.js";
