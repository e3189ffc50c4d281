// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { parseDuration } from "./duration.js";
export {
  type DiffRow,
  diffRows,
  fileFacts,
  filesOf,
  folderOf,
  NO_FOLDER,
  OUTSIDE,
  pathFrom,
} from "./effect-wording.js";
export { messageOf } from "./error.js";
export { HookOrigin } from "./installed.js";
export { parseJson } from "./json.js";
export { lenient } from "./lenient.js";
export { ANSWER_MS } from "./limits.js";
export { checkMode } from "./modes.js";
export { GROUPS } from "./order.js";
export { type Host, HostName } from "./remote.js";
export { requestKindOf } from "./request.js";
export {
  AWAY_WORDS,
  CUT_SHORT,
  MARK,
  markLineFeeds,
  type OpenRequest,
  requestHeading,
  SENT_WORDS,
} from "./request-wording.js";
export { parseEntry } from "./stored.js";
export { TERMINAL_VARIABLES } from "./terminal.js";
export { clip, revealHidden, summaryLine } from "./text.js";
export { clockTime, duration } from "./time.js";
export {
  ageOf,
  colourOf,
  GROUP_HEADINGS,
  glyphText,
  headlinePhrases,
  nextRequest,
  plural,
  takesReply,
} from "./wording.js";
export { ANY_PROGRAM, isWord, WORDS, type Word } from "./words.js";
