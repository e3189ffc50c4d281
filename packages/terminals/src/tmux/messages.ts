import { randomUUID } from "node:crypto";
import { oneLine } from "@fleet/protocol";
import { succeeds } from "../run.js";
import { type Client, listClients } from "./clients.js";
import { tmux } from "./panes.js";

// A plain `display-message` stops all drawing for as long as it shows, while keys still reach the panes.

const SHOWN_SECONDS = 4;
const TEXT_OPTION = "@fleet-message";
const ID_OPTION = "@fleet-message-id";
const STATUS_LINE = `#[#{E:message-style}]#{p500:${TEXT_OPTION}}`;

/**
 * Escapes a message for tmux, which runs it through strftime, format expansion and drawing. The last two each halve a
 * run of `#`, but before `[` only drawing does.
 */
const literal = (text: string): string =>
  text
    .replaceAll("%", "%%")
    .replace(/(#+)(\[?)/g, (_, run: string, bracket: string) => run.repeat(bracket || run === "#" ? 2 : 4) + bracket);

/** Since tmux 3.6, `-C` keeps the panes drawing. */
const showAsMessage = (socket: string, { name }: Client, text: string): Promise<string> =>
  tmux(socket, [["display-message", "-C", "-d", `${SHOWN_SECONDS * 1000}`, "-c", name, "--", literal(text)]]);

/** Replaces a session's status line for a moment. tmux itself restores it, even if fleet is killed meanwhile. */
async function showAsStatusLine(socket: string, sessionId: string, text: string): Promise<boolean> {
  const own = await tmux(socket, [
    ["display-message", "-p", "-t", sessionId, "#{status}"],
    ["show-options", "-t", sessionId, "status-format"],
  ]);
  // A format that the user gave this very session would be lost.
  if (own.startsWith("off") || (own.includes("status-format") && !own.includes(TEXT_OPTION))) return false;
  const id = randomUUID();
  const unset = ["status-format", TEXT_OPTION, ID_OPTION].map((option) => `set-option -u -t '${sessionId}' ${option}`);
  // Restore only if no later message has replaced this one. `run-shell` expands formats at once, so `#` is doubled.
  const giveBack = `if-shell -F -t '${sessionId}' '##{==:##{${ID_OPTION}},${id}}' { ${unset.join(" ; ")} }`;
  await tmux(socket, [
    ["run-shell", "-b", "-d", `${SHOWN_SECONDS}`, "-C", giveBack],
    ["set-option", "-t", sessionId, ID_OPTION, id],
    ["set-option", "-t", sessionId, "--", TEXT_OPTION, text.replaceAll("#", "##")],
    ["set-option", "-t", sessionId, "status-format[0]", STATUS_LINE],
  ]);
  return true;
}

/** Shows text in the status line for a few seconds. False where that can't be done with the panes still drawing. */
export async function showOnClients(socket: string, clients: readonly Client[], text: string): Promise<boolean> {
  const line = oneLine(text, 500);
  const asMessages = await Promise.all(clients.map((client) => succeeds(showAsMessage(socket, client, line))));
  if (asMessages.includes(true)) return true;
  const sessions = [...new Set(clients.map(({ sessionId }) => sessionId))];
  const shown = await Promise.all(sessions.map((id) => showAsStatusLine(socket, id, line).catch(() => false)));
  return shown.includes(true);
}

/** Shows text to every client of a server. `textFor` gets the width of the narrowest. */
export async function showInTmux(
  socket: string,
  textFor: (width: number) => string,
): Promise<"shown" | "unattached" | "no-status-line"> {
  const clients = await listClients(socket);
  if (clients.length === 0) return "unattached";
  const text = textFor(Math.min(...clients.map(({ width }) => width)));
  return (await showOnClients(socket, clients, text)) ? "shown" : "no-status-line";
}
