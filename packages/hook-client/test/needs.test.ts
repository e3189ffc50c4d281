import { builtInAdapters } from "@fleet/adapters/built-in";
import { createIntake } from "@fleet/journal";
import { expect, test } from "vitest";
import { hookedInputs } from "../../adapters/test/recordings.js";
import { needsRaisedBy } from "../src/alerts/new-needs.js";

function entriesOf(tool: string, recording: string) {
  const adapter = builtInAdapters.find(({ name }) => name === tool);
  const intake = createIntake(builtInAdapters);
  return hookedInputs(adapter, recording).flatMap(({ event, payload }) =>
    intake.fromHook({ tool, event, pid: null, ppid: null, env: {} }, payload, 0),
  );
}

function needsOf(batches) {
  const folded = { records: new Map(), seq: 0 };
  let seq = 0;
  const journalled = (report) => ({ ...report, seq: ++seq, at: seq * 3000, timestamp: seq * 3000 });
  return batches
    .flatMap((batch) => needsRaisedBy(folded, batch.map(journalled)).map(({ need }) => need.reason))
    .join(" ");
}
const oneByOne = (entries) => needsOf(entries.map((entry) => [entry]));

test.each([
  ["claude", "permission-allow-terminal", "permission done"],
  ["claude", "permission-deny-terminal", "permission permission permission done"],
  ["claude", "ask-user-question-terminal", "question done"],
  ["claude", "exit-plan-mode-terminal", "plan done"],
  ["claude", "mcp-elicitation", "input done"],
  ["claude", "api-error-interactive", "rate_limit"],
  ["claude", "subagent-background", "permission done"],
  ["claude", "subagent-foreground", "done"],
  ["claude", "background-shell", "permission done done"],
  ["codex", "permission-approve", "permission done"],
  ["codex", "question", "question done"],
  ["codex", "interrupt-model", ""],
  ["codex", "subagent", "done"],
  ["copilot", "permission-approve", "permission done"],
  ["copilot", "question", "question done"],
  ["copilot", "plan-approval", "plan"],
  ["copilot", "subagent-background", "done"],
])("%s, %s: the needs are '%s'", (tool, recording, needs) => {
  expect(oneByOne(entriesOf(tool, recording))).toBe(needs);
});

test("a need that is over by the time it is collected is not raised", () => {
  expect(needsOf([entriesOf("claude", "permission-allow-terminal")])).toBe("done");
  expect(needsOf([entriesOf("codex", "permission-deny")])).toBe("");
});

test("a headless run's request, which nobody can answer, is no need", () => {
  const entries = entriesOf("claude", "headless-permission-unanswered");
  expect(oneByOne(entries.map((entry) => ({ ...entry, headless: true })))).toBe("done");
});

test("a call that is refused without an event and made again is a new need", () => {
  const [prompt, call, request] = entriesOf("copilot", "permission-deny-feedback");
  expect(oneByOne([prompt, call, request, call, request])).toBe("permission permission");
});
