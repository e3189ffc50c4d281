import type { Topic, Update } from "@fleet/protocol";
import { expect, test, vi } from "vitest";
import { type Bus, createBus } from "../src/store/bus.js";

const newBus = () => createBus(() => ({ type: "snapshot", seq: 0, sessions: [] }), 3);

function publish(bus: Bus, words: string, topic: Topic = "sessions") {
  for (const session of words.split(" ")) bus.publish(topic, () => ({ type: "removed", session }));
}

function wordFor(update: Update) {
  if (update.type === "lagged") return `missed-${update.missed}`;
  return update.type === "removed" ? update.session : update.type;
}

/** Takes `room` lines, and then no more until it is told to read on. */
function reader(bus: Bus, room = Number.POSITIVE_INFINITY, topics: Topic[] = ["sessions"]) {
  const words: string[] = [];
  const { resume, cancel } = bus.subscribe({ topics, send: (line) => words.push(wordFor(JSON.parse(line))) < room });
  function read(more = Number.POSITIVE_INFINITY) {
    room = words.length + more;
    resume();
  }
  return { got: () => words.join(" "), read, cancel };
}

test("a subscriber gets its own topics in order, sessions after a snapshot, until it cancels", () => {
  const bus = newBus();
  const [sessions, events] = [reader(bus), reader(bus, undefined, ["events"])];
  publish(bus, "a b");
  publish(bus, "x", "events");
  sessions.cancel();
  publish(bus, "c");
  expect([sessions.got(), events.got()]).toEqual(["snapshot a b", "x"]);
});

test("a short stall loses nothing", () => {
  const bus = newBus();
  const slow = reader(bus, 1);
  publish(bus, "a b c");
  expect(slow.got()).toBe("snapshot");
  slow.read();
  expect(slow.got()).toBe("snapshot a b c");
});

test("a stalled subscriber holds up nobody, loses its oldest updates, and ends on a snapshot", () => {
  const bus = newBus();
  const [slow, quick] = [reader(bus, 1), reader(bus)];
  publish(bus, "a b c d e");
  expect(quick.got()).toBe("snapshot a b c d e");
  slow.read();
  publish(bus, "f");
  expect(slow.got()).toBe("snapshot missed-2 c d e snapshot f");
});

test("one that stalls again while it catches up is told again", () => {
  const bus = newBus();
  const slow = reader(bus, 1);
  publish(bus, "a b c d");
  slow.read(2);
  publish(bus, "e f g");
  slow.read();
  expect(slow.got()).toBe("snapshot missed-1 b missed-2 e f g snapshot");
});

test("a subscriber to events alone is told that it lagged, and gets no snapshot", () => {
  const bus = newBus();
  const slow = reader(bus, 1, ["events"]);
  publish(bus, "a b c d e", "events");
  slow.read();
  expect(slow.got()).toBe("a missed-1 c d e");
});

test("an update is made once for all subscribers, and not at all for none", () => {
  const bus = newBus();
  const update = vi.fn((): Update => ({ type: "removed", session: "a" }));
  reader(bus);
  reader(bus);
  bus.publish("events", update);
  bus.publish("sessions", update);
  expect(update).toHaveBeenCalledTimes(1);
});
