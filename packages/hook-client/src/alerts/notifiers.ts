// The programs that show a notification on each system. Text reaches them as arguments, never as script.

import { execFile } from "node:child_process";
import { release } from "node:os";
import { basename, join } from "node:path";
import type { Alert } from "@fleet/protocol";
import { type Outcome, sent, skipped } from "./channel.js";

const DEADLINE_MS = 15_000;
const NO_ANSWER = "The notification service didn't answer.";

export interface Notifier {
  program: string;
  args(alert: Alert): string[];
  /** The exit codes other than 0 that mean that it was shown. */
  shownWith?: number[];
  needsDisplay?: boolean;
}

export const isWsl = (): boolean => process.platform === "linux" && /microsoft/i.test(release());
export const hasDisplay = (): boolean => Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Where SnoreToast is, within a folder of bundles or of installed hooks. */
export const snoreToastIn = (folder: string): string =>
  join(folder, "vendor", "snoreToast", `snoretoast-${process.arch === "x64" ? "x64" : "x86"}.exe`);

/** notify-send expands backslash escapes in the body, and the daemon then reads it as markup. */
const forNotifySend = (body: string): string =>
  body.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const notifySend: Notifier = {
  program: "notify-send",
  needsDisplay: true,
  args: ({ title, body, sound }) => [
    ...[title, forNotifySend(body)],
    ...["--hint", sound ? "string:sound-name:message-new-instant" : "boolean:suppress-sound:true"],
    ...["--app-name", "fleet"],
  ],
};

const terminalNotifier: Notifier = {
  program: "terminal-notifier",
  // It would read a value that starts with a bracket or a quote as a property list, and drops one leading backslash.
  args: ({ title, body, sound }) => ["-title", title, "-message", `\\${body}`, ...(sound ? ["-sound", "default"] : [])],
};

const DISPLAY = "display notification (item 2 of argv) with title (item 1 of argv)";

const osascript: Notifier = {
  program: "osascript",
  args: ({ title, body, sound }) => [
    ...["on run argv", sound ? `${DISPLAY} sound name "Ping"` : DISPLAY, "end run"].flatMap((line) => ["-e", line]),
    ...["--", title, body],
  ],
};

// Not through node-notifier, which ships it but reports every failure to run it as a success.
const snoreToast = (hooksFolder: string): Notifier => ({
  program: snoreToastIn(hooksFolder),
  args: ({ title, body, sound }) => ["-t", title, "-m", body, ...(sound ? [] : ["-silent"])],
  // Hidden, dismissed, timed out.
  shownWith: [1, 2, 3],
});

/** This system's notifiers, the best first. */
export function notifiers(hooksFolder: string): Notifier[] {
  if (process.platform === "darwin") return [terminalNotifier, osascript];
  return isWsl() ? [snoreToast(hooksFolder), notifySend] : [notifySend];
}

/** Rejects if it is there and fails. */
export function notifyWith({ program, args, shownWith, needsDisplay }: Notifier, alert: Alert): Promise<Outcome> {
  const name = basename(program);
  return new Promise((resolve, reject) => {
    execFile(program, args(alert), { timeout: DEADLINE_MS, killSignal: "SIGKILL" }, (error, _stdout, stderr) => {
      // WSL itself also exits with 1, and says why, when it may not start Windows programs.
      if (!error || (shownWith?.some((code) => code === error.code) && stderr === "")) resolve(sent());
      else if (error.code === "ENOENT") resolve(skipped(`${name} is not installed`));
      else if (needsDisplay && !hasDisplay()) resolve(skipped("there is no desktop here"));
      else reject(new Error(error.killed ? NO_ANSWER : `${name} failed: ${stderr || (error.code ?? error.signal)}`));
    });
  });
}
