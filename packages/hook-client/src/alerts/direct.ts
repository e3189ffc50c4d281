import type { Alert, Delivery } from "@fleet/protocol";
import type { FleetPaths } from "@fleet/system";
import { deliver } from "./channel.js";
import { commandChannel } from "./command.js";
import { desktopChannel } from "./desktop.js";
import { alertConfig } from "./settings.js";

/** Sends an alert on the channels that need no observer. */
export function deliverDirectly(paths: FleetPaths, alert: Alert): Promise<Delivery[]> {
  const config = alertConfig(paths);
  const channels = [desktopChannel(() => config, paths), commandChannel(() => config)];
  return Promise.all(channels.map((channel) => deliver(channel, alert)));
}
