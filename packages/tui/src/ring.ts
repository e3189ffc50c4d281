import type { Connection } from "@fleet/observer-core/client";
import { type Alert, type ControlCall, oneLine, type Update } from "@fleet/protocol";

type Ring = Extract<Update, { type: "ring" }>;

const ATTEND_MS = 4000;
/** A dashboard that was suspended must not ring for all that it missed. */
const STALE_MS = 20_000;
/** They tell the observer what terminal this is, and whether it is on another machine. */
const VARIABLES = ["TERM", "TERM_PROGRAM", "LC_TERMINAL", "WT_SESSION", "SSH_CONNECTION", "TMUX", "TMUX_PANE"];

export type Shows = Extract<ControlCall, { method: "attend" }>["shows"];

/**
 * Offers this process's terminal for alerts while the connection lasts, and reports the channels that are on. It returns a
 * function that repeats the offer at once.
 */
export function attend(
  connection: Connection,
  onChannels: (channels: string[]) => void,
  shows: () => Shows,
): () => void {
  const env = Object.fromEntries(VARIABLES.map((name) => [name, process.env[name] ?? ""]));
  // An observer of an earlier version refuses the call, and the dashboard works on without ringing.
  const offer = (): Promise<void> =>
    connection.call("attend", { openedAt: performance.timeOrigin, env, shows: shows() }).then(onChannels, () => {});
  const timer = setInterval(offer, ATTEND_MS).unref();
  connection.closed.then(() => clearInterval(timer));
  offer();
  return offer;
}

const osc = (...fields: string[]): string => `\x1b]${fields.join(";")}\x1b\\`;
const base64 = (text: string): string => Buffer.from(text).toString("base64");

function notification(dialect: Ring["as"], { title: rawTitle, body: rawBody, sound, at }: Alert): string {
  const [title, body] = [oneLine(rawTitle), oneLine(rawBody, 250)];
  if (dialect === "osc9") return osc("9", `${title}. ${body}`);
  // A semicolon would end the field, and there is no escape for it. U+037E looks the same.
  if (dialect === "osc777") return osc("777", "notify", ...[title, body].map((text) => text.replaceAll(";", "\u037e")));
  const keys = `i=fleet${at}:e=1${sound ? "" : `:s=${base64("silent")}`}`;
  return osc("99", `${keys}:d=0`, base64(title)) + osc("99", `${keys}:d=1:p=body`, base64(body));
}

const throughTmux = (sequence: string): string => `\x1bPtmux;${sequence.replaceAll("\x1b", "\x1b\x1b")}\x1b\\`;

/** Rings the terminal's bell or asks it for a notification. Both are only bytes, so they cross SSH. */
export function ring({ as, passthrough, alert }: Ring, terminal: NodeJS.WritableStream): void {
  if (Date.now() - alert.at > STALE_MS) return;
  if (as === "bell") terminal.write("\x07");
  else terminal.write(passthrough ? throughTmux(notification(as, alert)) : notification(as, alert));
}
