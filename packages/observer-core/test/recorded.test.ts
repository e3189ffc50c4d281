import { builtInAdapters } from "@fleet/adapters/built-in";
import { abridge, createIntake } from "@fleet/journal";
import { describe, expect, test } from "vitest";
import { hookedInputs, recordingNames } from "../../adapters/test/recordings.js";
import { newNeeds } from "../../state/src/needs.js";
import { SessionStore } from "../src/store/session-store.js";
import { entryOf } from "./story.js";

/**
 * The states that hooks alone lead to, each by its reason where it has one. Where a line stops in mid-turn, or misses an
 * error or an approval, the agent fires no hook and evidence has to tell.
 */
const STATES = {
  claude: {
    "api-error-interactive": "new thinking rate_limit exited",
    "api-errors-headless":
      "new thinking api exited new thinking api exited new thinking auth exited new thinking api exited new thinking api exited",
    "ask-user-question-dismissed": "new thinking active question interrupted exited",
    "ask-user-question-terminal": "new thinking active question thinking done exited",
    "background-shell": "new thinking active permission thinking done thinking done exited",
    "clear-compact-resume":
      "new thinking done exited new thinking done thinking done exited new thinking done exited new exited",
    "cwd-change": "new thinking active thinking active thinking done exited",
    "exit-plan-mode-terminal": "new thinking active thinking active plan thinking done exited",
    "file-tools": "new thinking active thinking active thinking active thinking done exited",
    "headless-bash": "new thinking active thinking done exited",
    "headless-permission-unanswered": "new thinking active permission thinking done exited",
    "interrupt-esc": "new thinking interrupted thinking interrupted thinking active permission interrupted exited",
    "interrupt-headless": "new thinking exited",
    "mcp-elicitation": "new thinking active input active thinking done exited",
    "permission-allow-terminal": "new thinking active permission thinking done exited",
    "permission-deny-terminal":
      "new thinking active permission interrupted thinking active permission interrupted thinking active permission thinking done exited",
    "relay-subagent": "new thinking active permission active thinking done exited",
    "session-title": "new thinking active thinking done thinking done exited",
    "subagent-background": "new thinking active thinking active permission active thinking done exited",
    "subagent-foreground": "new thinking active thinking done exited",
    "tool-failure": "new thinking active thinking done exited new thinking done exited",
    "v2.1.296-deny-and-esc": "new thinking active permission thinking done exited",
  },
  codex: {
    compact: "",
    edit: "thinking active thinking done",
    error: "thinking",
    "headless-error": "new thinking exited",
    "headless-permission-denied": "new thinking active permission thinking done exited",
    "headless-tool": "new thinking active thinking done exited",
    "interrupt-model": "thinking interrupted",
    "new": "new thinking done",
    "permission-approve": "new thinking active permission thinking done",
    "permission-deny": "thinking active permission interrupted",
    "question-async": "thinking active question done",
    "question-default-mode": "thinking active question thinking done",
    question: "thinking active question thinking done",
    "quit-without-prompt": "",
    "resume-clear-quit": "new thinking done new thinking done exited exited",
    subagent: "thinking active thinking active thinking done",
    "tool-failure-patch": "thinking active thinking done",
  },
  copilot: {
    clear: "new thinking done",
    compact: "",
    edit: "thinking active permission thinking done",
    error: "thinking",
    "exit-without-prompt": "",
    "headless-error": "new thinking exited",
    "headless-permission-denied": "new thinking active permission done exited",
    "headless-tool": "new thinking active thinking done exited",
    "interactive-yolo": "new thinking active thinking done",
    "interrupt-tool": "thinking active permission",
    "permission-approve": "thinking active permission thinking done",
    "permission-deny-feedback": "thinking active permission done",
    "permission-escape": "thinking active permission",
    "plan-approval": "thinking active plan",
    question: "thinking active question thinking done",
    "resume-then-kill9": "new thinking done",
    "subagent-background": "thinking active thinking active thinking done",
    "tool-failure": "thinking active thinking active thinking done",
    // Its events have other names than those of its own hooks.
    "via-claude-settings": "",
  },
  grok: {
    "api-error": "thinking api",
    "error-401-then-plan": "thinking auth thinking active plan thinking done",
    "failed-and-denied":
      "thinking active permission thinking active permission thinking done thinking active thinking done",
    "headless-permission-needed": "new thinking active permission interrupted exited",
    interrupt: "thinking interrupted",
    "new-quit": "new exited",
    "permission-approved": "new thinking active permission thinking done",
    "permission-dismissed": "thinking active permission interrupted",
    question: "thinking active question thinking done",
    subagent: "thinking active permission thinking done",
    "subagent-permission": "thinking active permission active thinking done",
    "tool-failure": "thinking active thinking done",
    "via-claude-settings": "new thinking active thinking done exited",
  },
  cursor: { "written-from-docs": "new thinking done thinking api thinking interrupted exited" },
  antigravity: { "written-from-docs": "thinking done thinking rate_limit thinking interrupted" },
  gemini: {
    "api-error": "thinking done",
    "clear-quit": "new exited",
    "headless-api-error": "new thinking exited",
    "headless-tool": "new thinking active thinking done exited",
    interrupt: "thinking",
    "permission-approved": "new thinking active permission thinking done",
    "permission-rejected": "thinking active permission",
    question: "thinking active question thinking done",
    "tool-failure": "thinking active thinking done",
  },
  opencode: {
    "api-retry": "thinking interrupted",
    "headless-api-error": "thinking api",
    "headless-tool": "thinking active thinking done",
    interrupt: "thinking interrupted",
    "permission-approved": "thinking active permission active thinking done",
    "permission-rejected": "thinking active permission thinking interrupted",
    question: "thinking active question active thinking done",
    subagent: "thinking active permission active thinking done",
    "tool-failure": "thinking active thinking done",
  },
  pi: {
    "api-retry": "new thinking api",
    "extension-confirm": "thinking active permission active thinking done",
    "headless-api-error": "new thinking api",
    "headless-tool": "new thinking active thinking done",
    "interrupt-tool": "thinking active thinking interrupted",
    "new-reload-quit": "new exited",
    steer: "new thinking done thinking active thinking done",
    "tool-failure": "new thinking active thinking done",
  },
};

const NEEDS = ["permission", "question", "plan", "input", "done", "rate_limit", "auth", "api"];

function replay(adapter, name: string, { gap = 0, copies = 1 }) {
  const intake = createIntake(builtInAdapters);
  const store = new SessionStore();
  let now = 1_000_000;
  const changes = hookedInputs(adapter, name).flatMap(({ event, payload, home }) => {
    now += gap;
    const header = { tool: adapter.name, event, ppid: null, pid: null, env: { HOME: home } };
    const reports = Array.from({ length: copies }, () => intake.fromHook(header, payload, now)).flat();
    return reports.flatMap((report) => store.apply(entryOf(abridge(report), store.seq + 1, now)));
  });
  const states = changes
    .filter(({ before, after }) => before?.state !== after.state || before.reason !== after.reason)
    .map(({ after }) => after.reason ?? after.state);
  return { states, needs: changes.flatMap(newNeeds).map(({ reason }) => reason) };
}

describe.each(builtInAdapters)("$name", (adapter) => {
  describe.each(recordingNames(adapter))("%s", (name) => {
    test.each([
      ["slowly", { gap: 3000 }],
      ["quickly", { gap: 5 }],
      ["within one millisecond", { gap: 0 }],
      ["through two installs", { gap: 500, copies: 2 }],
    ])("%s", (_, pace) => {
      const { states, needs } = replay(adapter, name, pace);
      expect(states.join(" ")).toBe(STATES[adapter.name][name]);
      expect(needs).toEqual(states.filter((state) => NEEDS.includes(state)));
    });
  });
});
