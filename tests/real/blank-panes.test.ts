import { reportOn } from "@fleet/journal";
import { expect, onTestFinished, test, vi } from "vitest";
import opencode from "../../packages/adapters/src/agents/opencode/index.js";
import { blankPanes } from "../../packages/observer-core/src/evidence/blank-panes.js";
import { SessionStore } from "../../packages/observer-core/src/store/session-store.js";
import { takeOnEnvironment, testHome } from "../support/test-home.js";
import { cellOf } from "./support/state-table.js";
import { createTmux } from "./support/tmux.js";

/** A pane that stays on OpenCode's home screen, and a clock that moves only when told. */
async function homeScreen() {
  const scratch = testHome();
  const tmux = createTmux(scratch);
  const pane = tmux.openPane();
  pane.run(["printf", "\\033]2;OpenCode\\007┃  Ask %s\\n", "anything"]);
  await pane.waitFor("Ask anything");

  takeOnEnvironment(scratch.env);
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => {
    vi.useRealTimers();
  });

  const store = new SessionStore();
  function record(reports) {
    for (const report of reports) store.apply({ id: null, ...report, v: 1, seq: store.seq + 1, at: Date.now() });
  }
  const place = {
    process: { pid: pane.pid, start: "1" },
    env: { TMUX: `${tmux.socket},1,0`, TMUX_PANE: pane.id },
    terminal: { kind: "tmux", id: pane.id, label: "0:0" },
  };
  const tell = (sessionId: string, event: string, fields = {}) =>
    record([reportOn({ tool: "opencode", sessionId }, "pane", { event, ...place, ...fields })]);
  const source = blankPanes({ adapters: [opencode], store, record });
  return {
    prompt: (sessionId: string, timestamp?: number) =>
      tell(sessionId, "UserPromptSubmit", { replaces: true, timestamp }),
    fail: (sessionId: string) => tell(sessionId, "StopFailure", { reason: "api" }),
    look: () => source.check(1),
    cells: () => store.list().map(cellOf),
  };
}

test("a turn that fails before its screen is drawn keeps its row until the screen has had its time", async () => {
  const { prompt, fail, look, cells } = await homeScreen();
  prompt("first");
  fail("first");
  await look();
  await look();
  expect(cells()).toEqual(["failed/api"]);
  vi.advanceTimersByTime(2000);
  await look();
  expect(cells()).toEqual(["idle/new"]);
});

test("a prompt that comes in during a look keeps its row", async () => {
  const { prompt, fail, look, cells } = await homeScreen();
  prompt("first");
  fail("first");
  vi.advanceTimersByTime(5000);
  const looking = look();
  prompt("second");
  fail("second");
  await looking;
  expect(cells()).toEqual(["failed/api"]);
});

test("a prompt that is heard of only after the look takes the new row's place", async () => {
  const { prompt, fail, look, cells } = await homeScreen();
  prompt("first");
  fail("first");
  vi.advanceTimersByTime(5000);
  await look();
  prompt("second", Date.now() - 100);
  expect(cells()).toEqual(["thinking"]);
});

test("a new conversation is seen after the clock is set back", async () => {
  const { prompt, fail, look, cells } = await homeScreen();
  prompt("first");
  fail("first");
  vi.setSystemTime(Date.now() - 3_600_000);
  await look();
  expect(cells()).toEqual(["idle/new"]);
  prompt("second");
  fail("second");
  await look();
  expect(cells()).toEqual(["failed/api"]);
});
