import { Session, SessionDetail } from "@fleet/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { newNeeds } from "../../state/src/needs.js";
import { SessionStore } from "../src/store/session-store.js";
import { anyEvent, finishedSession, plausibleSession } from "./generated-sessions.js";
import { workBeyondPlainTurns } from "./generated-work.js";
import { ask, by, call, type Event, entryOf, labelOf, prompt, result, spawn, stop, timeOf } from "./story.js";

// For a wider search: FLEET_TEST_SEED=2 FLEET_TEST_RUNS=20000
const { FLEET_TEST_SEED = 1, FLEET_TEST_RUNS = 200 } = process.env;
fc.configureGlobal({ seed: Number(FLEET_TEST_SEED), numRuns: Number(FLEET_TEST_RUNS) });

const REASONS = {
  waiting: ["permission", "question", "plan", "input"],
  failed: ["rate_limit", "auth", "billing", "api", "crash"],
  active: [null],
  thinking: [null],
  idle: ["new", "done", "interrupted", "found"],
  offline: ["exited"],
};

const holds = (...parts) => fc.assert(fc.property(...parts));
const apply = (store: SessionStore, event: Event) => store.apply(entryOf(event, store.seq + 1, timeOf(1000)));
const stateOn = (store: SessionStore) => labelOf(store.records.get("agent:s"));
const detailsOn = (store: SessionStore) => [...store.records.values()].map((record) => store.detail(record));
const callsOn = (store: SessionStore) =>
  detailsOn(store).flatMap(({ turns }) => turns.map(({ callCount }) => callCount));

function storeAfter(events: Event[], store = new SessionStore()) {
  for (const event of events) apply(store, event);
  return store;
}

function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const inner of Object.values(value)) deepFreeze(inner);
  return Object.freeze(value);
}

describe.each([
  ["plausible sessions", plausibleSession.map(({ events }) => events)],
  ["arbitrary events", fc.array(anyEvent, { minLength: 1, maxLength: 40, size: "max" })],
])("over %s", (_, journal) => {
  test("nothing throws, and no input is changed", () => {
    holds(journal, (events) => {
      const store = new SessionStore();
      for (const [index, event] of events.entries()) {
        const changes = store.apply(deepFreeze(entryOf(event, index + 1, timeOf(1000))));
        deepFreeze(changes).flatMap(newNeeds);
      }
      expect(store.seq).toBe(events.length);
    });
  });

  test("every view is valid, and its state fits the rest of it", () => {
    holds(journal, (events) => {
      const store = new SessionStore();
      for (const { after } of events.flatMap((event) => apply(store, event))) {
        const { state, reason, requests, subagents, turns, evidence } = SessionDetail.parse(store.detail(after));
        expect(REASONS[state]).toContain(reason);
        expect(state === "waiting").toBe(requests.length > 0);
        expect(labelOf(evidence.at(-1))).toBe(labelOf({ state, reason }));
        const open = turns.filter(({ endedAt }) => endedAt === null);
        if (["idle", "failed", "offline"].includes(state)) expect(open.length + subagents).toBe(0);
        else expect(open.every((turn) => turn === turns.at(-1))).toBe(true);
      }
      const live = store
        .list()
        .map((row) => Session.parse(row))
        .filter(({ ended, reason, parent }) => !parent && (!ended || reason === "crash"));
      expect(new Set(live.map(({ name }) => name)).size).toBe(live.length);
    });
  });

  test("a snapshot and the rest equal the whole", () => {
    holds(journal, fc.nat(), (events, place) => {
      const cut = place % (events.length + 1);
      const whole = storeAfter(events.slice(0, cut));
      const restored = new SessionStore(JSON.parse(JSON.stringify([...whole.records.values()])), whole.seq);
      expect(restored.list()).toEqual(whole.list());
      for (const store of [whole, restored]) storeAfter(events.slice(cut), store);
      expect(restored.records).toEqual(whole.records);
      expect(restored.list()).toEqual(whole.list());
    });
  });

  test("another process's session is untouched", () => {
    holds(journal, (events) => {
      const store = storeAfter([ask("x", { session_id: "bystander", process: { pid: 100, start: "0" } })]);
      const bystander = store.records.get("agent:bystander");
      // An event whose process has gone can't tell one owner of a pid from another.
      storeAfter(
        events.filter(({ process }) => process?.start !== "gone"),
        store,
      );
      expect(store.records.get("agent:bystander")).toBe(bystander);
    });
  });
});

test("every event of a plausible session leads to the true state, and each wait or end is one need", () => {
  holds(plausibleSession, ({ events, states }) => {
    const store = new SessionStore();
    const steps = events.map((event) => ({ needs: apply(store, event).flatMap(newNeeds), state: stateOn(store) }));
    expect(steps.map(({ state }) => state)).toEqual(states);
    const needy = states.filter((state, index) => /^waiting|^failed|done$/.test(state) && state !== states[index - 1]);
    expect(steps.flatMap(({ needs }) => needs.map(({ reason }) => reason))).toEqual(needy.map((s) => s.split("/")[1]));
  });
});

test("in work beyond plain turns, each need alerts once, and no done comes while work is open", () => {
  holds(workBeyondPlainTurns, (lines) => {
    const store = new SessionStore();
    for (const [index, { event, isOpen, need }] of lines.entries()) {
      const needs = apply(store, event).flatMap(newNeeds);
      const where = `line ${index}, ${event.event}`;
      expect(
        needs.map(({ reason }) => reason),
        where,
      ).toEqual(need ? [need] : []);
      expect(stateOn(store), where).toMatch(isOpen ? /^(thinking|active|waiting)/ : /^idle/);
    }
  });
});

test("an event that comes again, at any later point, changes no state and counts no call", () => {
  holds(
    plausibleSession,
    fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40, size: "max" }),
    ({ events, states }, repeats) => {
      const store = new SessionStore();
      for (const [index, event] of events.entries()) {
        apply(store, event);
        for (const [, which] of repeats.filter(([place]) => place % events.length === index)) {
          const again = events[which % (index + 1)];
          expect(apply(store, again).flatMap(newNeeds)).toEqual([]);
          expect(stateOn(store), `event ${which % (index + 1)} again after event ${index}`).toBe(states[index]);
        }
      }
      expect(callsOn(store)).toEqual(callsOn(storeAfter(events)));
    },
  );
});

describe("events out of order", () => {
  const shuffled = finishedSession.chain(({ events, states }) =>
    fc.record({
      events: fc.shuffledSubarray(events, { minLength: events.length }),
      state: fc.constant(states.at(-1)),
    }),
  );

  test("end in the same state", () => {
    holds(shuffled, ({ events, state }) => {
      expect(stateOn(storeAfter(events))).toBe(state);
    });
  });

  test("never reopen a finished turn", () => {
    holds(shuffled, ({ events }) => {
      const store = new SessionStore();
      for (const event of events) {
        const [{ before, after }] = apply(store, event);
        const isLate = ["idle", "failed"].includes(before?.state) && event.timestamp < before.turns.at(-1)?.endedAt;
        expect(isLate ? ["idle", "failed"] : Object.keys(REASONS)).toContain(after.state);
      }
    });
  });
});

test.each([
  ["turns", (n) => [prompt(n), call(n), ask(n), result(n), stop()]],
  ["calls", (n) => [call(n), result(n)]],
  ["calls that never end", (n) => [call(n), ask(n)]],
  ["subagents that never end", (n) => [spawn(n), by(n, call(n)), by(n, ask(n))]],
  ["subagents that end", (n) => [spawn(n), by(n, stop())]],
  ["subagents that only a stop names", (n) => [stop({ subagents: [n] })]],
])("a record stops growing under endless %s", (_, round) => {
  const store = new SessionStore();
  const sizeAfter = (first: number) => {
    for (let n = first; n < first + 300; n++)
      for (const event of round(String(n))) apply(store, { timestamp: timeOf(0) + store.seq, ...event });
    return JSON.stringify(store.records.get("agent:s")).length;
  };
  const size = sizeAfter(1000);
  expect(sizeAfter(2000)).toBeLessThan(size * 1.02);
});
