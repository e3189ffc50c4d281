import { spawn } from "node:child_process";
import { once } from "node:events";
import { stopObserver } from "@fleet/observer-core/client";
import { expect, test } from "vitest";
import { AWKWARD, AWKWARD_AS_TEXT, recordAlerts } from "../support/alerts.js";
import { CLI } from "../support/cli.js";
import { claudeInput, fireHook, installHookScript, journal } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";
import { startDesktop } from "./support/desktop.js";
import { AGENTS } from "./support/drivers/index.js";
import { GUARDED_COMMAND, LAST_MESSAGE, MOMENTS } from "./support/moments.js";
import { createStage } from "./support/stage.js";
import { createTmux } from "./support/tmux.js";

const stop = (scratch, project: string, env = {}) => {
  const fields = { session_id: project, cwd: `/projects/${project}`, last_assistant_message: AWKWARD };
  return fireHook(scratch, "claude", "Stop", claudeInput("Stop", fields), { env });
};

test("dunst shows each alert once and as text, with the observer down and up", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  const shown = await startDesktop(scratch);
  await stop(scratch, "down");
  expect(await fleetOk(scratch, ["notify", "test"])).toMatch(/^desktop +sent$/m);
  const observer = await startObserver(scratch);
  expect(await fleetOk(scratch, ["notify", "test"])).toMatch(/^desktop +sent$/m);
  await stop(scratch, "up");
  await stopObserver(observer.paths);

  const ENTITIES = { lt: "<", gt: ">", quot: '"', amp: "&" };
  const rendered = (markup) => markup.replace(/<[^>]*>/g, "").replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
  expect(
    shown()
      .map(({ title, markup }) => `${title} | ${rendered(markup)}`)
      .sort(),
  ).toEqual([
    `fleet: down is done | Said: ${AWKWARD_AS_TEXT}`,
    "fleet: this is a test | Alerts reach you here.",
    "fleet: this is a test | Alerts reach you here.",
    `fleet: up is done | Said: ${AWKWARD_AS_TEXT}`,
  ]);
});

test("in tmux an alert is a message, a bell and a sequence passed through, unless its pane is in view", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  const alerts = recordAlerts(scratch);
  const observer = await startObserver(scratch);
  const tmux = createTmux(scratch);
  const [dashboard, hidden] = [tmux.openPane(), tmux.openPane()];
  const inPane = ({ id }) => ({ TMUX: `${tmux.socket},1,0`, TMUX_PANE: id });
  const trial = async () => {
    const deliveries = await observer.call("testAlert", { env: {} });
    return Object.fromEntries(deliveries.map(({ channel, outcome, detail }) => [channel, detail ?? outcome]));
  };
  dashboard.run(["node", CLI]);
  await expect.poll(trial, { timeout: 15_000 }).toMatchObject({ tmux: "nobody is attached to tmux" });
  expect(await trial()).toMatchObject({ bell: "no dashboard is open" });

  const attach = `stty cols 160 rows 24; exec tmux -S ${tmux.socket} attach -t ${dashboard.id}`;
  const client = spawn("script", ["-qfc", attach, "/dev/null"], {
    env: { ...scratch.env, SSH_CONNECTION: "a 1 b 22" },
  });
  const closed = once(client, "close");
  scratch.defer(() => client.kill("SIGKILL") && closed);
  let received = "";
  client.stdout.setEncoding("utf8").on("data", (text) => (received += text));
  await until("the client", () => tmux.command("list-clients"));
  expect(await trial()).toMatchObject({ tmux: "sent", bell: "sent", terminal: expect.stringContaining("passthrough") });

  tmux.command("set-option", "-g", "allow-passthrough", "on");
  await stop(scratch, "watched", inPane(dashboard));
  await stop(scratch, "hidden", inPane(hidden));
  const words = `fleet: hidden is done. Said: ${AWKWARD_AS_TEXT}`;
  await until("the sequence", () => received.includes(`\x1b]9;${words}\x1b\\`));
  await until("the message", () => received.replace(`\x1b]9;${words}`, "").includes(words));
  await until("a bell for the test and one for the alert", () => received.split("\x07").length > 2);
  await stopObserver(observer.paths);
  expect(received).not.toContain("]52;");
  expect(alerts().flatMap(({ kind, project }) => (kind === "need" ? project : []))).toEqual(["hidden"]);
});

test.each(["no observer", "two dashboards", "an observer that stops"])(
  "Claude's permission prompt and turn end alert once each with %s",
  async (watcher) => {
    const scratch = testHome();
    const stage = await createStage(scratch);
    await fleetOk(scratch, ["hooks", "install", "--yes"]);
    const observer = watcher === "no observer" ? undefined : await startObserver(scratch);
    const dashboards = watcher === "two dashboards" ? [await openTerminal(scratch), await openTerminal(scratch)] : [];
    const agent = await stage.start(AGENTS.find(({ tool }) => tool === "claude"));
    const finish = await MOMENTS["permission-prompt"](agent);
    await until("the first alert", () => notifications(scratch).length > 0);
    if (watcher === "an observer that stops") await stopObserver(observer.paths);
    const isLateNotice = ({ notification_type }) => notification_type === "permission_prompt";
    await until("Claude's own late notification", () => journal(scratch).some(isLateNotice), 30_000);
    await finish();
    await until("the last alert", () => notifications(scratch).some(({ title }) => title.endsWith("done")));
    await agent.quit();

    expect(notifications(scratch).map(({ title, body }) => `${title} | ${body}`)).toEqual([
      `fleet: project needs permission | Allow? Bash: ${GUARDED_COMMAND}`,
      `fleet: project is done | Said: ${LAST_MESSAGE}`,
    ]);
    const bells = dashboards.map((terminal) => terminal.raw().split("\x07").length - 1);
    expect(bells.sort()).toEqual(dashboards.length > 0 ? [0, 2] : []);
  },
);
