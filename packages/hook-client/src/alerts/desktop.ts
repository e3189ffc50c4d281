import type { Alert } from "@fleet/protocol";
import { type FleetPaths, fleetPaths } from "@fleet/system";
import { type Channel, type Outcome, skipped } from "./channel.js";
import { hasDisplay, type Notifier, notifiers, notifyWith } from "./notifiers.js";
import type { AlertConfig } from "./settings.js";

/** Tries each until one has shown it. If none has, the first failure is the result. */
async function notifyWithAny(all: Notifier[], alert: Alert): Promise<Outcome> {
  const failures: unknown[] = [];
  const reasons: (string | null)[] = [];
  for (const notifier of all) {
    const result = await notifyWith(notifier, alert).catch((error: unknown) => void failures.push(error));
    if (result?.outcome === "sent") return result;
    if (result) reasons.push(result.detail);
  }
  if (failures.length > 0) throw failures[0];
  return skipped(reasons.join(", and "));
}

export function desktopChannel(config: AlertConfig, paths: FleetPaths = fleetPaths()): Channel {
  const all = notifiers(paths.hooks);
  // This is a guess until the first alert. Every alert is tried, even if the last one failed.
  let works = hasDisplay() || all.some(({ needsDisplay }) => !needsDisplay);
  return {
    name: "desktop",
    isOn: () => config().desktop && works,
    async send(alert) {
      if (!config().desktop) return skipped("alerts.desktop is false");
      let result: Outcome | undefined;
      try {
        result = await notifyWithAny(all, alert);
        return result;
      } finally {
        works = result?.outcome === "sent";
      }
    },
  };
}
