// What the built-in adapters are made of, for any other to use.

export { lenient, parseJson, summaryLine } from "@fleet/protocol/internal";
export { permissionOutput } from "../answers.js";
export { REQUEST_TIMEOUT_SECONDS } from "../hook-setup.js";
export { applyReplacementOrPatch } from "./apply-edit.js";
export { endpointOf, KEY_VARIABLE, PROFILE_PROVIDER } from "./endpoint.js";
export { failureReason } from "./failures.js";
export {
  addedLines,
  applyReplacement,
  describeChanges,
  describeFileTool,
  type EditedText,
  Replacement,
  reading,
  replaceIn,
  replacing,
  wholeFilePatch,
  withLineFeeds,
  writing,
} from "./file-changes.js";
export { hasFlag, optionsIn, takeOption, withOptions, withText } from "./flags.js";
export { foldersAbove } from "./folders.js";
export { pathsBelow, textFacts, tokens } from "./history.js";
export { inputAsText, joinLines } from "./input-text.js";
export { forbiddenBy } from "./managed.js";
export { forbiddenInToml } from "./managed-toml.js";
export { applyPatchSection, patchChanges } from "./patch-format.js";
export { argumentsOf, nativeArgumentsOf } from "./programs.js";
export { ASKS_FOR_TRUST, rowAbove, ruledInput, span, trustDialog } from "./screens.js";
export {
  describeCommand,
  describeMcpCall,
  describeMcpTool,
  describeQuestions,
  formFields,
  headline,
  isoTime,
  summarizeCall,
  text,
  wholeCall,
} from "./tool-calls.js";
export { blockText, linesLike, liveBranch, newestFirst, type TreeRow } from "./transcripts.js";
