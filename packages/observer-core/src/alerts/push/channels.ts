import { setTimeout as pause } from "node:timers/promises";
import { type Channel, sent, skipped } from "@fleet/hook-client/internal";
import type { ConfigFile } from "@fleet/protocol";
import { postWithRetries } from "./post.js";
import { SERVICES } from "./services.js";

const ATTEMPTS = 3;
/** Slack takes one message a second. */
const GAP_MS = 1000;
const MOST_QUEUED = 20;

/** Each service has a queue of its own, so a dead one delays no other. */
function pushChannel(name: keyof typeof SERVICES, config: () => ConfigFile["push"]): Channel {
  let queue: Promise<unknown> = Promise.resolve();
  let queued = 0;
  return {
    name,
    isOn: () => config()[name] !== "",
    async send(alert) {
      if (config()[name] === "") return skipped(`push.${name} is not set`);
      const post = (attempts: number): Promise<void> =>
        postWithRetries(
          SERVICES[name](new URL(config()[name]), alert),
          attempts,
          `Check push.${name}, then run \`fleet notify test\`.`,
        );
      // The user is waiting for a test's verdict.
      if (alert.kind === "test") return post(1).then(() => sent());
      if (queued >= MOST_QUEUED) throw new Error(`${MOST_QUEUED} alerts are waiting already, so one was dropped.`);
      queued++;
      const mine = queue.then(() => post(ATTEMPTS)).finally(() => queued--);
      queue = Promise.allSettled([mine]).then(() => pause(GAP_MS, undefined, { ref: false }));
      return mine.then(() => sent());
    },
  };
}

export const pushChannels = (config: () => ConfigFile["push"]): Channel[] =>
  (["ntfy", "slack", "webhook"] as const).map((name) => pushChannel(name, config));
