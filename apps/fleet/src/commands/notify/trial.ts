import { deliverDirectly, endCommands, testAlert } from "@fleet/hook-client/internal";
import { connectToObserver } from "@fleet/observer-core/client";
import { ConfigFile, type Delivery, FleetError, NotifyFile } from "@fleet/protocol";
import { parseDuration } from "@fleet/protocol/internal";
import { readUserFile } from "@fleet/system";
import { columns, dim, span } from "@fleet/tui/internal/text";
import { paths } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";

/** Longer than any channel may take, except the user's `alerts.command`. */
const ANSWER_MS = 20_000;
const OBSERVERS_CHANNELS = ["terminal", "tmux", "bell"];

async function sendAsHookClient(settings: NotifyFile): Promise<Delivery[]> {
  // The command has a process group of its own, which Ctrl-C doesn't reach.
  process.once("SIGINT", () => {
    endCommands();
    process.kill(process.pid, "SIGINT");
  });
  const detail = "no observer runs; the dashboard or `fleet observer start` starts one";
  const unreached = OBSERVERS_CHANNELS.map((channel) => ({ channel, outcome: "skipped", detail }));
  return [...(await deliverDirectly(paths, testAlert(settings))), ...unreached];
}

/** Sends an alert as a real one would go now: through the observer if one runs. */
export async function sendTestAlert(json = false): Promise<void> {
  const settings = readUserFile(paths.notify, NotifyFile);
  const deadline = ANSWER_MS + (parseDuration(readUserFile(paths.config, ConfigFile).alerts.commandTimeout) ?? 0);
  if (!settings.enabled) throw new FleetError("Alerts are off.", { hint: "`fleet notify --on` turns them on." });
  const env = { TMUX: process.env.TMUX ?? "", TMUX_PANE: process.env.TMUX_PANE ?? "" };
  const connection = await connectToObserver(paths);
  const deliveries = await (connection?.call("testAlert", { env }, deadline).finally(connection.close) ??
    sendAsHookClient(settings));

  const rows = deliveries.map(({ channel, outcome, detail }) => [
    [span(channel)],
    [outcome === "skipped" ? dim(outcome) : span(outcome, { colour: outcome === "sent" ? "green" : "red" })],
    [span(detail ?? "")],
  ]);
  if (json) printJson(deliveries);
  else printLines(columns(rows));
  if (deliveries.some(({ outcome }) => outcome === "failed")) process.exitCode = 1;
  else if (deliveries.every(({ outcome }) => outcome === "skipped"))
    console.error("No channel reaches you now. Keep the dashboard open, or set alerts.command with `fleet config`.");
}
