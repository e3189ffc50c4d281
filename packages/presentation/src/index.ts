export {
  changedPath,
  changesInBrief,
  countsText,
  fileRemarks,
  filesToOpen,
  NO_CHANGES,
  patchRows,
  pathsToCompare,
  TOUCHED_LEGEND,
} from "./changes.js";
export { collisionDetails, collisionWords } from "./collisions.js";
export { blocksOf, COMPACTED, callMark, callsInBrief, hasDetails, noConversation, speakerOf } from "./conversation.js";
export { ConversationFeed, pollDelay } from "./conversation-feed.js";
export { type DiffRow, diffRows, fileFacts, filesOf, folderOf, NO_FOLDER, OUTSIDE, pathFrom } from "./effects.js";
export { childrenOf, type MarkdownToken, parseMarkdown, webAddress } from "./markdown.js";
export { labelOf, nameWithTicket, placeOf, taskOf } from "./names.js";
export {
  commandQuestion,
  interruptWords,
  queueWords,
  type ReplyPlan,
  receiptWords,
  replyPlan,
  savedIn,
} from "./prompts.js";
export { AWAY_WORDS, CUT_SHORT, MARK, markLineFeeds, requestHeading, SENT_WORDS } from "./requests.js";
export {
  ageOf,
  colourOf,
  GROUP_HEADINGS,
  gistOf,
  glyphText,
  headlinePhrases,
  nextRequest,
  plural,
  stateWord,
  takesReply,
  workClock,
} from "./sessions.js";
export { clockTime, duration, timeAhead } from "./time.js";
export { applyUpdate, type SessionsView } from "./updates.js";
export {
  accountLimits,
  costWords,
  fullContextWords,
  limitWords,
  skippedWords,
  tokenCount,
  usageNotes,
  usageWords,
} from "./usage.js";
