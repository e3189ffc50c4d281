// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { anyProgram, type ProgramReport } from "./any-program.js";
export {
  callsTakeOrders,
  defaultAdapter,
  describeCall,
  replacesSession,
  summaryFrom,
  takesOrders,
} from "./defaults.js";
export { checkDefinition } from "./define-adapter.js";
export { MEMBERS } from "./members.js";
export { isResuming } from "./resuming.js";
export { checkResult, isRefusedProfile, trialsOf } from "./trials.js";
