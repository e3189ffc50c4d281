export { diagnose } from "./doctor/diagnose.js";
export type { Finding } from "./doctor/finding.js";
export { findSilentAgent, type SilentAgent } from "./doctor/silence.js";
export { sendTestEvent } from "./doctor/test-event.js";
export { type AppliedChange, applyPlan } from "./hooks/apply.js";
export type { FileChange } from "./hooks/change.js";
export { type HookPlan, planInstall, planRemove } from "./hooks/plan.js";
export { repositoryRoot, type SetupContext } from "./hooks/site.js";
export { type HookState, type HookStatus, hookStatus, quickHookStatus } from "./hooks/status.js";
