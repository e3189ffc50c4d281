// Shared with fleet's other packages, which are released together with this one. Not a public interface.

export { type Channel, deliver, type Outcome, sent, skipped } from "./alerts/channel.js";
export { commandChannel, endCommands } from "./alerts/command.js";
export { alertLine, alertOf, FRESH_MS, isWanted, limitAlert, type Need, testAlert } from "./alerts/compose.js";
export { CLIENT_STARTS_MS, waitForDeciders } from "./alerts/deciders.js";
export { desktopChannel } from "./alerts/desktop.js";
export { deliverDirectly } from "./alerts/direct.js";
export { describeNeed } from "./alerts/new-needs.js";
export { type AlertConfig, notifySettings } from "./alerts/settings.js";
export { hookCommand, passedVariables } from "./hook-script.js";
export { installRuntime, type Runtime } from "./install.js";
export { runManualHook } from "./manual-hook.js";
export { reportProgram } from "./report-program.js";
