// Shared with fleet's other packages, which are released together with this one. Not a public interface.
export { anyProgram, type ProgramReport } from "./any-program.js";
export { addedLines } from "./file-changes.js";
export { summarizeCall, wholeCall } from "./tool-calls.js";
