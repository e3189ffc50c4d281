import type { Topic, Update } from "@fleet/protocol";

interface Subscriber {
  topics: readonly Topic[];
  /** Takes a line of JSON. False: send no more until `resume` is called. */
  send(line: string): boolean;
}

interface Subscription {
  resume(): void;
  cancel(): void;
}

export interface Bus {
  /** The update is made only if someone wants the topic, and is serialised once for all. */
  publish(topic: Topic, update: () => Update): void;
  subscribe(subscriber: Subscriber): Subscription;
}

interface Outlet extends Subscriber {
  queue: string[];
  paused: boolean;
  missed: number;
  needsSnapshot: boolean;
}

const toLine = (update: Update): string => `${JSON.stringify(update)}\n`;

/**
 * A slow subscriber holds up nobody. Beyond `capacity` it loses its oldest updates. When it reads again it gets
 * `lagged`, the updates that were kept, and a fresh snapshot.
 */
export function createBus(snapshot: () => Update, capacity = 2048): Bus {
  const outlets = new Set<Outlet>();

  function nextLine(outlet: Outlet): string | undefined {
    if (outlet.missed > 0) {
      const lagged = toLine({ type: "lagged", missed: outlet.missed });
      outlet.missed = 0;
      outlet.needsSnapshot = outlet.topics.includes("sessions");
      return lagged;
    }
    if (outlet.queue.length > 0 || !outlet.needsSnapshot) return outlet.queue.shift();
    outlet.needsSnapshot = false;
    return toLine(snapshot());
  }

  function drain(outlet: Outlet): void {
    while (!outlet.paused) {
      const line = nextLine(outlet);
      if (line === undefined) return;
      outlet.paused = !outlet.send(line);
    }
  }

  function publish(topic: Topic, update: () => Update): void {
    let line: string | undefined;
    for (const outlet of outlets) {
      if (!outlet.topics.includes(topic)) continue;
      line ??= toLine(update());
      if (outlet.queue.push(line) > capacity) {
        outlet.queue.shift();
        outlet.missed++;
      }
      drain(outlet);
    }
  }

  function subscribe(subscriber: Subscriber): Subscription {
    const needsSnapshot = subscriber.topics.includes("sessions");
    const outlet: Outlet = { ...subscriber, queue: [], paused: false, missed: 0, needsSnapshot };
    outlets.add(outlet);
    drain(outlet);
    return {
      resume() {
        outlet.paused = false;
        drain(outlet);
      },
      cancel: () => void outlets.delete(outlet),
    };
  }

  return { publish, subscribe };
}
