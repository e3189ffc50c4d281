import { run, succeeds } from "./run.js";
import { type Arrival, digits, nowhere, type Variables } from "./terminal.js";

/** The first script for an app waits while macOS asks the user for permission. */
const SCRIPT_DEADLINE_MS = 20_000;
const LOCAL_DISPLAY = /^(localhost|unix)?:\d+(\.\d+)?$/;

export const isMac = (): boolean => process.platform === "darwin";

export const windowOf = (env: Variables): string | undefined =>
  LOCAL_DISPLAY.test(env.DISPLAY ?? "") && env.WINDOWID !== "0" ? digits(env.WINDOWID) : undefined;

export const xdotool = (env: Variables, ...args: string[]): Promise<string> =>
  run("xdotool", args, { env: { DISPLAY: env.DISPLAY } });

/** An active window may be showing another tab, so X11 can only rule a pane out. */
export async function ruleOutWindow(env: Variables): Promise<false | undefined> {
  const window = windowOf(env);
  return window && (await xdotool(env, "getactivewindow")).trim() !== window ? false : undefined;
}

/** For a terminal whose pane is out of reach: raises its X11 window, or its macOS app. */
export async function raise(bundle: string, env: Variables, remedy: string): Promise<Arrival> {
  if (isMac()) return (await succeeds(run("open", ["-b", bundle]))) ? { reached: "app", remedy } : nowhere(remedy);
  const window = windowOf(env);
  return window && (await succeeds(xdotool(env, "windowactivate", window)))
    ? { reached: "window", remedy }
    : nowhere(remedy);
}

interface ScriptedApp {
  name: string;
  bundle: string;
  /** AppleScript, told to the app. It has the variable `wanted`. */
  script: string;
}

/** `wanted` is passed as an argument, and never as part of the script. */
export function tellApp({ bundle, script }: ScriptedApp, wanted: string): Promise<string> {
  const input = `on run argv
set wanted to item 1 of argv
if application id "${bundle}" is not running then return
tell application id "${bundle}"${script}
end tell
end run`;
  return run("osascript", ["-", wanted], { input, deadlineMs: SCRIPT_DEADLINE_MS });
}

/** Selects a pane through a script that returns "found", or failing that raises the app. */
export async function selectByScript(app: ScriptedApp, wanted: string | undefined): Promise<Arrival> {
  const { name, bundle } = app;
  const pickTab = `pick its tab in ${name}`;
  if (!wanted) return raise(bundle, {}, pickTab);
  try {
    const answer = await tellApp(app, wanted);
    return answer.trim() === "found" ? { reached: "pane" } : nowhere(`its tab in ${name} has gone`);
  } catch (error) {
    const isRefused = (error as { stderr?: string }).stderr?.includes("-1743");
    const allow = `allow control of ${name} in System Settings > Privacy & Security > Automation`;
    return raise(bundle, {}, isRefused ? allow : pickTab);
  }
}

/** macOS tells each process which app it was started from. */
export const bundleOf = (env: Variables): string | undefined => env.__CFBundleIdentifier?.match(/^\w[\w.-]*$/)?.[0];
