import { utimesSync } from "node:fs";
import { listInbox } from "@fleet/journal";
import { expect, test } from "vitest";
import { movableClock } from "../../support/clock.js";
import { installHookScript, journal } from "../../support/hooks.js";
import { notifications } from "../../support/notifications.js";
import { listed, startObserver } from "../../support/observer.js";
import { standIn } from "../../support/stand-in.js";
import { testHome } from "../../support/test-home.js";

const CALL = { tool_name: "Bash", tool_input: { command: "npm test" }, tool_use_id: "t1" };

// The system's clock is not the test's to set. So the first events come on a clock that is ahead, which is then put right.
test.each([
  ["five seconds", 5000],
  ["two days", 2 * 86_400_000],
])("after the clock is set back by %s, states and alerts go on", async (_, ahead) => {
  const home = testHome();
  const paths = installHookScript(home);
  const clock = movableClock(home);
  const [finishing, crashing] = ["finishing", "crashing"].map((name) =>
    standIn(home, "claude", { session_id: name, cwd: `/projects/${name}` }),
  );
  clock.setAhead(ahead);
  const observer = await startObserver(home);
  const rows = async () =>
    Object.fromEntries((await observer.list()).map((row) => [row.name, row.reason ?? row.state]));
  process.kill(observer.pid, "SIGSTOP");
  for (const agent of [finishing, crashing]) {
    await agent.fire("UserPromptSubmit", { prompt: "Fix it" });
    await agent.fire("PreToolUse", CALL);
  }
  for (const { path, writtenAt } of listInbox(paths)) utimesSync(path, 0, (writtenAt + ahead) / 1000);
  process.kill(observer.pid, "SIGCONT");
  expect(await rows()).toEqual({ finishing: "active", crashing: "active" });

  clock.setAhead(0);
  await finishing.fire("PostToolUse", CALL);
  expect(await rows()).toEqual({ finishing: "thinking", crashing: "active" });
  await finishing.fire("Stop", { last_assistant_message: "Fixed." });
  await crashing.kill();
  await expect.poll(rows).toEqual({ finishing: "done", crashing: "crash" });
  await expect.poll(() => notifications(home)).toHaveLength(2);

  const sessions = await observer.list();
  expect(sessions.filter(({ since }) => since > Date.now())).toEqual([]);
  await observer.kill();
  expect(await listed(home)).toEqual(sessions);
  expect(journal(home).map(({ seq }) => seq)).toEqual([1, 2, 3, 4, 5, 6, 7]);
});
