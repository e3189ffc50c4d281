export { diffRows, fileFacts, filesOf, folderOf, NO_FOLDER, OUTSIDE, pathFrom } from "./effects.js";
export { AWAY_WORDS, CUT_SHORT, MARK, markLineFeeds, requestHeading, SENT_WORDS } from "./requests.js";
export {
  ageOf,
  colourOf,
  GROUP_HEADINGS,
  glyphText,
  headlinePhrases,
  nextRequest,
  plural,
  takesReply,
} from "./sessions.js";
export { clockTime, duration } from "./time.js";
export { applyUpdate, type SessionsView } from "./updates.js";
