import { execFile } from "node:child_process";
import type { Alert } from "@fleet/protocol";
import notifier from "node-notifier";
import { type Channel, type Outcome, sent, skipped } from "./channel.js";
import type { AlertConfig } from "./settings.js";

const DEADLINE_MS = 15_000;
const NO_ANSWER = "The notification service didn't answer.";

const usesNotifySend = (): boolean => notifier instanceof notifier.NotifySend;
const hasDisplay = (): boolean => Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** notify-send expands backslash escapes in the body, and the daemon then reads it as markup. */
const forNotifySend = (body: string): string =>
  body.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// Not through node-notifier, which goes by way of a shell and never ends a notify-send that hangs.
function notifySend({ title, body, sound }: Alert): Promise<Outcome> {
  const hint = sound ? "string:sound-name:message-new-instant" : "boolean:suppress-sound:true";
  const args = [title, forNotifySend(body), "--hint", hint, "--app-name", "fleet"];
  return new Promise((resolve, reject) => {
    execFile("notify-send", args, { timeout: DEADLINE_MS, killSignal: "SIGKILL" }, (error, _stdout, stderr) => {
      if (!error) resolve(sent());
      else if (error.code === "ENOENT") resolve(skipped("notify-send is not installed"));
      else if (!hasDisplay()) resolve(skipped("there is no desktop here"));
      else
        reject(new Error(error.killed ? NO_ANSWER : `notify-send failed: ${stderr || (error.code ?? error.signal)}`));
    });
  });
}

function notifyNatively({ title, body, sound }: Alert): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(NO_ANSWER)), DEADLINE_MS);
    // node-notifier also passes on mere warnings, as strings.
    notifier.notify({ title, message: body, sound }, (error: unknown) => {
      clearTimeout(timer);
      if (error instanceof Error) reject(error);
      else resolve(sent());
    });
  });
}

export function desktopChannel(config: AlertConfig): Channel {
  // This is a guess until the first alert. Every alert is tried, even if the last one failed.
  let works = !usesNotifySend() || hasDisplay();
  return {
    name: "desktop",
    isOn: () => config().desktop && works,
    async send(alert) {
      if (!config().desktop) return skipped("alerts.desktop is false");
      let result: Outcome | undefined;
      try {
        result = await (usesNotifySend() ? notifySend(alert) : notifyNatively(alert));
        return result;
      } finally {
        works = result?.outcome === "sent";
      }
    },
  };
}
