import { stopObserver } from "@fleet/observer-core/client";
import { Alert } from "@fleet/protocol";
import { systemProcesses } from "@fleet/system";
import { expect, test } from "vitest";
import { AWKWARD, AWKWARD_AS_TEXT, recordAlerts } from "../../support/alerts.js";
import { fleet } from "../../support/cli.js";
import { claudeInput, fireHook, installHookScript } from "../../support/hooks.js";
import { notifications } from "../../support/notifications.js";
import { startObserver } from "../../support/observer.js";
import { openTerminal } from "../../support/terminal.js";
import { testHome } from "../../support/test-home.js";
import { until } from "../../support/until.js";

const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command } });
const LATE = { notification_type: "permission_prompt", message: "Claude needs your permission" };
const event = (session_id: string, name: string, fields = {}) => ({
  event: name,
  tool: "claude",
  session_id,
  cwd: `/projects/${session_id}`,
  ...fields,
});
const outcomes = (deliveries) => Object.fromEntries(deliveries.map(({ channel, outcome }) => [channel, outcome]));

test("a need alerts once across the hand-over between an observer and hook clients, either way round", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  const alerts = recordAlerts(scratch);
  const fire = (name: string, fields = {}) => fireHook(scratch, "claude", name, claudeInput(name, fields));
  const told = () => alerts().map(({ text }) => text);

  await fire("PermissionRequest", bash("one"));
  await until("the client's alert", () => told().includes("Bash: one"));
  const first = await startObserver(scratch);
  await fire("Notification", LATE);
  await fire("PostToolUse", bash("one"));
  await fire("PermissionRequest", bash("two"));
  await until("the observer's alert", () => told().includes("Bash: two"));
  await first.kill();
  await fire("Notification", LATE);
  await fire("PermissionRequest", bash("two"));

  const second = await startObserver(scratch);
  await second.send(event("muted", "SessionStart"));
  await second.call("mark", { session: "claude:muted", as: "Mute" });
  await fire("Stop", { session_id: "muted" });
  await fire("Stop", { last_assistant_message: "Raised as it stops." });
  await stopObserver(second.paths);
  await fire("Stop", { last_assistant_message: "Raised as it stops." });
  await fire("PermissionRequest", { session_id: "muted", ...bash("three") });
  await fire("UserPromptSubmit", { prompt: "Again" });
  await fire("Stop", { last_assistant_message: "From a client." });

  expect(told()).toEqual(["Bash: one", "Bash: two", "Raised as it stops.", "From a client."]);
  expect(notifications(scratch)).toHaveLength(4);
  const request = { kind: "need", reason: "permission", session: "claude:s1", project: "shop", cwd: "/projects/shop" };
  expect(alerts().slice(0, 2)).toMatchObject([request, request]);
  for (const alert of alerts()) expect(Alert.parse(alert)).toEqual(alert);
});

test("a session that stays blocked gets one reminder, and a title never hides the project", async () => {
  const scratch = testHome();
  const alerts = recordAlerts(scratch, { remindAfter: "2s" });
  const observer = await startObserver(scratch);
  const ask = (id: string, fields = {}) =>
    event(id, "Request", { request_kind: "question", summary: "Red?", ...fields });
  await observer.send(ask("shop", { title: "Fix the login" }), ask("api"));
  await until("both alerts", () => alerts().length >= 2);
  await observer.send(event("api", "Interrupt"));
  await until("the reminder", () => alerts().length >= 3);
  // By this one's reminder, a second for the first would have come.
  await observer.send(ask("docs"));
  await until("the last reminder", () =>
    alerts().some(({ kind, project }) => kind === "reminder" && project === "docs"),
  );
  expect(
    alerts()
      .map(({ title, body }) => `${title} | ${body}`)
      .sort(),
  ).toEqual([
    "fleet: api has a question | Asks: Red?",
    "fleet: docs has a question | Asks: Red?",
    "fleet: docs still has a question | Asks: Red?",
    "fleet: shop (Fix the login) has a question | Asks: Red?",
    "fleet: shop (Fix the login) still has a question | Asks: Red?",
  ]);
});

test("a channel that fails or hangs delays no other, and is a fault until it works", async () => {
  const scratch = testHome();
  recordAlerts(scratch, { command: "sleep 60 & echo $! >sleeper; wait", commandTimeout: "2s" });
  const observer = await startObserver(scratch, { env: { DISPLAY: ":none" } });
  const faults = async () => (await observer.call("status", {})).faults;
  await observer.send(event("shop", "Stop"));
  await until("the desktop's alert", () => notifications(scratch).length === 1);
  expect(await faults()).toEqual({});
  await expect.poll(faults, { timeout: 10_000 }).toEqual({ "command alerts": expect.stringContaining("after 2s") });
  await until("the command's child to end", () => !systemProcesses.read(Number(scratch.read("sleeper"))));

  recordAlerts(scratch);
  scratch.program("notify-send", "echo no such service >&2; exit 1");
  const { code, stdout } = await fleet(scratch, ["notify", "test"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^desktop +failed +notify-send failed: no such service\n(.* skipped .*\n){3}command +sent\n$/);
  expect(Object.keys(await faults())).toEqual(["desktop alerts"]);
});

test("a machine with no desktop has no fault", async () => {
  const scratch = testHome();
  scratch.program("notify-send", "echo Cannot autolaunch D-Bus >&2; exit 1");
  const [bare, headless] = await Promise.all([
    fleet(scratch, ["notify", "test"], { env: { PATH: "/nowhere" } }),
    fleet(scratch, ["notify", "test"]),
  ]);
  expect(bare).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/desktop +skipped +notify-send is not installed/),
  });
  expect(headless).toMatchObject({ code: 0, stdout: expect.stringMatching(/desktop +skipped +there is no desktop/) });
  expect(headless.stderr).toContain("No channel reaches you");
});

test("one of several dashboards rings, and its terminal notifies only where the desktop doesn't", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const trial = async () => outcomes(await observer.call("testAlert", { env: {} }));
  const sequences = (terminal) =>
    terminal
      .raw()
      .split("\x1b]")
      .slice(1)
      .map((rest) => rest.split("\x1b\\")[0]);
  const bells = (terminal) => terminal.raw().split("\x07").length - 1;
  async function open(env: Record<string, string>, session: string) {
    const terminal = await openTerminal(scratch, [], { env });
    await observer.send(event(session, "SessionStart"));
    await terminal.waitFor(session);
    return terminal;
  }

  const local = await open({ TERM_PROGRAM: "WezTerm" }, "first");
  expect(await trial()).toMatchObject({ desktop: "sent", bell: "sent", terminal: "skipped" });
  const remote = await open({ TERM: "xterm-kitty", SSH_CONNECTION: "a 1 b 22" }, "second");
  await observer.send(event("shop", "Stop", { last_assistant_message: AWKWARD }));
  await until("the ring", () => bells(remote) === 1 && sequences(remote).length === 2);
  const decoded = sequences(remote).map((text) => Buffer.from(/^99;[^;]+;(.*)$/.exec(text)[1], "base64").toString());
  expect(decoded).toEqual(["fleet: shop is done", `Said: ${AWKWARD_AS_TEXT}`]);

  await remote.hangUp();
  scratch.program("notify-send", "exit 1");
  scratch.write(".config/claude-code-fleet/notify.json", '{"sound":false}');
  await until("the other dashboard to take over", async () => (await trial()) && sequences(local).length > 0);
  await observer.send(event("api", "Stop", { last_assistant_message: AWKWARD }));
  const expected = `777;notify;fleet: api is done;Said: ${AWKWARD_AS_TEXT.replaceAll(";", "\u037e")}`;
  await until("its notification", () => sequences(local).includes(expected));
  expect([bells(local), sequences(local).filter((text) => text.includes("shop"))]).toEqual([1, []]);

  const channels = async () => (await observer.open()).call("attend", { openedAt: 0, env: {} });
  expect(await channels()).toEqual(["terminal"]);
  scratch.write(".config/claude-code-fleet/notify.json", '{"enabled":false}');
  expect(await channels()).toEqual([]);
});
