import { linkSync, mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { doWithoutProc } from "../support/apple-ps.js";
import { fleet } from "../support/cli.js";
import { installHookScript } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { listed, startObserver } from "../support/observer.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";

function home() {
  const scratch = testHome({ files: { ".config/claude-code-fleet/config.json": '{"control":{"enabled":true}}' } });
  doWithoutProc(scratch);
  const titles = () => notifications(scratch).map(({ title }) => title);
  return { scratch, paths: installHookScript(scratch), titles };
}

test.each([
  ["fails", "exit 1"],
  ["hangs", "exec sleep 60"],
])("while ps %s, no state changes, no lock is taken, and hooks and crashes still show", async (_, script) => {
  const { scratch, titles } = home();
  const observer = await startObserver(scratch);
  const [first, second] = [standIn(scratch, "claude"), standIn(scratch, "claude", { session_id: "s2", cwd: "/api" })];
  for (const agent of [first, second]) await agent.fire("UserPromptSubmit", { prompt: "Go" });
  await expect.poll(observer.list).toMatchObject([{ pid: first.pid }, { pid: second.pid }]);

  scratch.program("ps", `echo >>"${scratch.path("calls")}"; ${script}`);
  scratch.write("calls", "");
  await expect.poll(() => scratch.read("calls").length, { timeout: 15_000 }).toBeGreaterThan(1);
  expect(await listed(scratch)).toMatchObject([{ state: "thinking" }, { state: "thinking" }]);
  expect(await fleet(scratch, ["observer", "run"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is at work"),
  });
  expect((await fleet(scratch, ["stop", "shop"])).stderr).toContain("can't check");

  await first.fire("Stop");
  await expect.poll(titles).toEqual(["fleet: shop is done"]);
  await second.kill();
  await expect.poll(titles).toEqual(["fleet: shop is done", "fleet: api crashed"]);
  expect((await fleet(scratch, ["doctor"])).stdout).toContain("ps failed");
});

test("hooks alert when a killed observer's pid has gone to another program", async () => {
  const { scratch, paths, titles } = home();
  const agent = standIn(scratch, "claude");
  writeFileSync(paths.observerPid, `${agent.pid} \n`);
  await agent.fire("Stop");
  await expect.poll(titles).toEqual(["fleet: shop is done"]);
});

test("a change of a status file that its watch has missed is still seen", async () => {
  const { scratch } = home();
  const agent = standIn(scratch, "claude");
  const status = (word: string) =>
    JSON.stringify({ sessionId: "s1", cwd: "/shop", status: word, statusUpdatedAt: Date.now() });
  // A write through a link from another folder raises no event in the watched one.
  scratch.write("elsewhere", status("idle"));
  mkdirSync(scratch.path(".claude/sessions"), { recursive: true });
  linkSync(scratch.path("elsewhere"), scratch.path(`.claude/sessions/${agent.pid}.json`));
  const observer = await startObserver(scratch);
  await expect.poll(observer.list).toMatchObject([{ state: "idle" }]);
  await expect
    .poll(
      () => {
        scratch.write("elsewhere", status("busy"));
        return observer.list();
      },
      { interval: 700, timeout: 15_000 },
    )
    .toMatchObject([{ state: "thinking" }]);
});
