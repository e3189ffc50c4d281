export type { Adapter, HookInput, ProcessRole } from "./adapter.js";
export type {
  Answers,
  CommandDialog,
  HookAnswers,
  InputBox,
  Interrupts,
  KeyAnswers,
  Replies,
  Screen,
} from "./answers.js";
export type { Daemon, DaemonMessage, DaemonPeer, DaemonRequest, Order, PluginSetup } from "./channel.js";
export type {
  CallPart,
  ConversationOwner,
  ConversationSource,
  NotePart,
  ResultPart,
  TextPart,
  TranscriptFiles,
  TranscriptPart,
} from "./conversation.js";
export { defineAdapter } from "./define-adapter.js";
export type {
  Evidence,
  Files,
  PaneSource,
  SharedLogSource,
  Sighting,
  StartingProcess,
  StatusSource,
  TranscriptSource,
} from "./evidence.js";
export type { ExtensionSetup } from "./extension.js";
export type { EditedText } from "./helpers/file-changes.js";
export type {
  HistoryFact,
  HistoryFile,
  HistoryReading,
  HistorySource,
  LimitsFact,
  SessionFact,
  TextFact,
  UsageFact,
} from "./history.js";
export type { HookEvent, HookSetup, InstalledHooks, Json, Silence, SilentProcess, UserStep } from "./hook-setup.js";
export type { Launcher, LaunchInput, LaunchRecipe, Opening } from "./launch.js";
export type { Place } from "./place.js";
