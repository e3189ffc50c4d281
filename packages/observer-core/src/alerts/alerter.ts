import { setTimeout as pause } from "node:timers/promises";
import {
  type AlertConfig,
  alertOf,
  type Channel,
  deliver,
  endCommands,
  FRESH_MS,
  isWanted,
  limitAlert,
  type Need,
  notifySettings,
  testAlert,
  waitForDeciders,
} from "@fleet/hook-client/internal";
import { REST_MS } from "@fleet/journal";
import type { Alert, ConfigFile, Delivery, JournalEntry } from "@fleet/protocol";
import { parseDuration } from "@fleet/protocol/internal";
import { newNeeds } from "@fleet/state";
import type { FleetPaths } from "@fleet/system";
import { isInView, type Variables } from "@fleet/terminals";
import { paneAddress } from "@fleet/terminals/internal";
import type { Handlers } from "../sockets/control.js";
import type { EventPipeline } from "../store/event-pipeline.js";
import type { Faults } from "../store/faults.js";
import { accountOf } from "../store/view.js";
import { createChannels } from "./channels.js";
import { Dashboards } from "./dashboards.js";
import { findNeed, GRACE_MS } from "./find-need.js";
import { NearLimits } from "./limits.js";
import { pushChannels } from "./push/channels.js";
import { linkTo, pushedNeed } from "./push/pushed-need.js";
import { Unpushed } from "./push/unpushed.js";
import { dueReminders } from "./reminders.js";

/** How long alerts on their way may hold up an observer that stops. */
const CLOSING_MS = 3000;

interface Parts {
  paths: FleetPaths;
  pipeline: EventPipeline;
  faults: Faults;
  config: AlertConfig;
  pushConfig(): ConfigFile["push"];
}

export interface Alerts {
  attend: Handlers["attend"];
  test: Handlers["testAlert"];
  /** Sends the reminders and pushes that have fallen due since the last call. */
  remind(now: number): void;
  /** Settles once the alerts on their way are out. */
  close(): Promise<void>;
}

/** Sends one alert for each need that arises from now on. */
export function startAlerts({ paths, pipeline, faults, config, pushConfig }: Parts): Alerts {
  const { store } = pipeline;
  const [startedAt, uptimeAtStart] = [Date.now(), performance.now()];
  // If the clock has been set back, compute the start time from the uptime instead.
  const startByClock = (): number => Math.min(startedAt, Date.now() - (performance.now() - uptimeAtStart));
  const dashboards = new Dashboards();
  const underWay = new Set<Promise<void>>();
  let lastLook = startedAt;
  let tester: Variables = {};

  function tmuxServers(): string[] {
    const live = [...store.records.values()].filter(({ state }) => state !== "offline").map(({ env }) => env);
    const all = [...live, ...dashboards.environments, tester];
    return [...new Set(all.flatMap((env) => paneAddress(env)?.socket ?? []))];
  }
  const channels = createChannels({
    paths,
    config,
    dashboards,
    tmuxServers,
    wantsSound: () => notifySettings(paths).sound,
  });

  const pushers = pushChannels(pushConfig);
  const pushersOn = (): Channel[] => pushers.filter(({ isOn }) => isOn());
  const unpushed = new Unpushed(store, () => parseDuration(pushConfig().after) ?? 0);

  const broadcast = (alert: Alert, to: readonly Channel[] = channels): Promise<Delivery[]> =>
    Promise.all(
      to.map(async (channel) => {
        const delivery = await deliver(channel, alert);
        await faults.contain(`${channel.name} alerts`, () => {
          if (delivery.outcome === "failed") throw new Error(delivery.detail ?? "");
        });
        return delivery;
      }),
    );

  async function raise(id: string, key: string, kind: "need" | "reminder", grace: number): Promise<void> {
    await pause(grace);
    await waitForDeciders(() => store.records.get(id), key);
    if (kind === "need") unpushed.add(id, key, Date.now() - GRACE_MS);
    const env = store.records.get(id)?.env;
    if (!env || !findNeed(store, id, key)) return;
    // If it is unknown whether the user is looking at the pane, alert anyway.
    if (await isInView(env).catch(() => false)) return;
    if (kind === "need" && (await dashboards.isLookedAt(id))) return;
    const need = findNeed(store, id, key);
    const settings = notifySettings(paths);
    if (need && isWanted(need, settings)) await broadcast(alertOf(need, kind, settings));
  }

  function start(id: string, key: string, kind: "need" | "reminder", grace = GRACE_MS): void {
    const work = faults.contain("alerts", () => raise(id, key, kind, grace)).finally(() => underWay.delete(work));
    underWay.add(work);
  }

  function push(need: Need): void {
    const settings = notifySettings(paths);
    const { detail, page } = pushConfig();
    if (isWanted(need, settings))
      broadcast({ ...alertOf(pushedNeed(need, detail), "need", settings), url: linkTo(need, page) }, pushersOn());
  }

  const nearLimits = new NearLimits(store.records.values());
  pipeline.onChange(({ before, after }) => {
    if (after.limits === before?.limits || Date.now() - (after.limits?.at ?? 0) > FRESH_MS) return;
    for (const window of nearLimits.newlyNear(after, Date.now())) {
      const settings = notifySettings(paths);
      const alert = limitAlert(accountOf(after), after.tool, window, settings);
      if (settings.enabled && settings.events.notification)
        broadcast(alert, [...channels, ...(pipeline.isAway ? pushersOn() : [])]);
    }
  });

  // Evidence from before this observer started raises no alert. An uncollected hook or report from then still does.
  const isOldEvidence = ({ via, timestamp }: JournalEntry): boolean =>
    via !== "hook" && via !== "socket" && timestamp < startByClock();

  pipeline.onChange((change, entry) => {
    const confirmsHook = change.before?.isStopUnconfirmed ?? false;
    if (
      entry.via === "session-file" ||
      (isOldEvidence(entry) && !confirmsHook) ||
      entry.at - entry.timestamp > FRESH_MS
    )
      return;
    const { id } = change.after;
    for (const { key } of newNeeds(change)) start(id, key, "need", confirmsHook ? GRACE_MS - REST_MS : GRACE_MS);
  });

  return {
    async attend(dashboard, socket) {
      await dashboards.attend(socket, dashboard);
      return notifySettings(paths).enabled
        ? [...channels, ...pushers].filter(({ isOn }) => isOn()).map(({ name }) => name)
        : [];
    },
    test({ env }) {
      tester = env;
      return broadcast(testAlert(notifySettings(paths)), [...channels, ...pushersOn()]).finally(() => (tester = {}));
    },
    remind(now) {
      const delay = parseDuration(config().remindAfter) ?? 0;
      for (const { id, key } of dueReminders(store.records.values(), { delay, lastLook, now }))
        start(id, key, "reminder");
      lastLook = now;
      unpushed.takeDue(now, pipeline.isAway).forEach(push);
    },
    async close() {
      await Promise.race([Promise.all(underWay), pause(CLOSING_MS, undefined, { ref: false })]);
      endCommands();
    },
  };
}
