import assert from "node:assert/strict";
import { FleetEvent, parseEvent } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import type { Adapter, HookInput } from "./adapter.js";
import { defineAdapter } from "./define-adapter.js";
import { checkResult, isRefusedProfile, trialsOf } from "./trials.js";

/** What the agent wrote to a hook's stdin, and the event that the hook was registered for. */
export type Sample = Pick<HookInput, "event" | "payload">;

export interface ContractCheck {
  name: string;
  /** Throws an `AssertionError` if the adapter breaks the rule. */
  run(): void;
}

type Rule = (adapter: Adapter, inputs: HookInput[]) => void;

const PLACE = { home: "/home/user", env: {} };
const AWKWARD = `a\n\x1b[2J\u202e${"b".repeat(5000)}`;
const ODD_VALUES = [null, true, -1, "", "constructor", AWKWARD, [], [null], {}, { a: {} }];
const SUBJECTS = ["command", "file_path", "path", "plan", "message", "summary", "questions", "content"];

const show = (value: unknown): string => JSON.stringify(value).slice(0, 300);
const eventsOf = (adapter: Adapter, inputs: HookInput[]) => inputs.flatMap((input) => adapter.normalize(input) ?? []);

const RULES: Record<string, Rule> = {
  "has a valid definition": (adapter) => void defineAdapter(adapter),

  "returns what fleet relies on from each function that can be tried"(adapter) {
    for (const { path, call } of trialsOf(adapter, PLACE)) {
      try {
        checkResult(path, call());
      } catch (error) {
        if (!isRefusedProfile(path, error)) assert.fail(`${path} failed: ${messageOf(error)}`);
      }
    }
  },

  "can use, and claims, every sample"(adapter, inputs) {
    assert.ok(eventsOf(adapter, inputs).length > 0, "no sample gives an event");
    for (const input of inputs) {
      assert.ok(adapter.normalize(input), `normalize can't use ${show(input)}`);
      assert.notEqual(adapter.recognizes?.(input), false, `recognizes disowns ${show(input)}`);
    }
  },

  "gives known events with a session and a folder, and no field that the protocol would drop"(adapter, inputs) {
    const known = FleetEvent.shape.event.meta()?.examples as string[];
    for (const event of eventsOf(adapter, inputs)) {
      assert.ok(known.includes(event.event), `${event.event} is no event of fleet's`);
      const parsed = parseEvent(event);
      assert.ok(parsed?.session_id && parsed.cwd !== null, `session_id or cwd is missing in ${show(event)}`);
      assertKept(event, parsed, event.event);
    }
  },

  "finds input without a session unusable"(adapter, inputs) {
    const events = adapter.hooks?.events.map(({ name }) => name) ?? inputs.map(({ event }) => event);
    for (const event of events) {
      for (const payload of [null, 7, "text", [], {}]) {
        assert.equal(adapter.normalize({ ...PLACE, payload, event }), undefined, `${event} takes ${show(payload)}`);
      }
    }
  },

  "passes over an event that it doesn't know"(adapter, [input]) {
    const fields = Object.entries(input?.payload ?? {});
    const payload = Object.fromEntries(fields.map(([key, value]) => [key, value === input?.event ? "Novel" : value]));
    assert.deepEqual(adapter.normalize({ ...PLACE, payload, event: "Novel" }), []);
  },

  "loses no event to a wrong value in any field but the session's id"(adapter, inputs) {
    const ids = [...new Set(eventsOf(adapter, inputs).map(({ session_id }) => JSON.stringify(session_id)))];
    const fields = inputs.flatMap(({ payload }) => Object.entries(payload ?? {}));
    const naming = fields.filter(([, value]) => ids.some((id) => JSON.stringify(value)?.includes(id)));
    const idKeys = new Set(naming.map(([key]) => key));
    for (const input of inputs) {
      for (const key of Object.keys(input.payload ?? {}).filter((key) => !idKeys.has(key))) {
        for (const value of ODD_VALUES) {
          const events = adapter.normalize({ ...input, payload: { ...(input.payload as object), [key]: value } });
          if (!events) assert.fail(`${input.event} is lost when ${key} is ${show(value)}`);
        }
      }
    }
  },

  "summarises any call in one short printable line, and describes it without throwing"(adapter, inputs) {
    const names = new Set(["constructor", ...eventsOf(adapter, inputs).flatMap(({ tool_name }) => tool_name ?? [])]);
    const calls = ODD_VALUES.flatMap((value) => [value, ...SUBJECTS.map((key) => ({ [key]: value }))]);
    for (const name of names) {
      for (const call of calls) {
        if (adapter.summarize) assert.match(adapter.summarize(name, call), /^[^\p{Cc}\p{Bidi_Control}]{0,200}$/u);
        adapter.describe?.(name, call);
      }
    }
  },

  "registers each event once, and has a sample of each"({ hooks }, inputs) {
    const names = hooks?.events.map(({ name }) => name) ?? [];
    assert.deepEqual(names, [...new Set(names)]);
    const unseen = names.filter((name) => !inputs.some(({ event }) => event === name));
    assert.ok(unseen.length === 0, `there is no sample of ${unseen.join(", ")}`);
  },

  "gives a role to each hook that needs the user or ends a turn"(adapter, inputs) {
    for (const input of inputs) {
      const hook = adapter.hooks?.events.find(({ name }) => name === input.event);
      if (!hook || !adapter.normalize(input)?.some(({ event }) => /^(Request|Stop|StopFailure)$/.test(event))) continue;
      const asks = hook.asksWith?.some((word) => JSON.stringify(input.payload).includes(`"${word}"`));
      assert.ok(hook.role ?? asks, `${hook.name} has no role, so it alerts only while an observer runs`);
    }
  },

  "keeps its hook file in its folder, and passes on no secret"(adapter) {
    const { hooks, variables = [] } = adapter;
    assert.doesNotMatch(variables.join(), /KEY|TOKEN|SECRET|PASSWORD/);
    if (!hooks) return;
    assert.match(hooks.file(PLACE), /^\/home\/user\//);
    const moved = { ...PLACE, env: Object.fromEntries(variables.map((name) => [name, "/moved"])) };
    for (const place of [PLACE, moved]) {
      const [file, folder = ""] = [hooks.file(place), adapter.folder?.(place)];
      assert.ok(file.startsWith(`${folder}/`), `${file} is not in ${folder}`);
    }
  },

  "knows its own process, and no other"(adapter) {
    const { program } = adapter;
    if (!program || !adapter.processRole) return;
    for (const argv of [[program], [`/usr/bin/${program}`, "--model", "m"]]) {
      assert.equal(adapter.processRole(argv), "agent", `${show(argv)} is not taken for the agent`);
    }
    for (const argv of [[], ["node"], ["vim", program]]) {
      assert.equal(adapter.processRole(argv), undefined, `${show(argv)} is taken for the agent`);
    }
  },
};

/** The protocol fills in what is missing, so only what was given is compared. */
function assertKept(given: unknown, kept: unknown, path: string): void {
  if (given && kept && typeof given === "object") {
    for (const [key, value] of Object.entries(given)) assertKept(value, Object(kept)[key], `${path}.${key}`);
  } else if (given !== undefined) assert.equal(kept, given, `the protocol drops ${path}`);
}

/**
 * The rules that every adapter keeps, for any test runner.
 * @example for (const { name, run } of contract(adapter, samples)) test(name, run);
 */
export function contract(adapter: Adapter, samples: readonly Sample[]): ContractCheck[] {
  const inputs = samples.map((sample) => ({ ...PLACE, ...sample }));
  return Object.entries(RULES).map(([name, rule]) => ({ name, run: () => rule(adapter, inputs) }));
}
