// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { anyProgram, type ProgramReport } from "./any-program.js";
export { defaultAdapter, describeCall, replacesSession, summaryFrom } from "./defaults.js";
export { checkDefinition } from "./define-adapter.js";
export { MEMBERS } from "./members.js";
export { checkResult, isRefusedProfile, trialsOf } from "./trials.js";
