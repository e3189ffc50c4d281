import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, fleet } from "../support/cli.js";
import { claudeInput, installHookScript, journal } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { listed, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";

const UNSHARE = [
  ...(process.getuid() === 0 ? [] : ["--map-root-user"]),
  "--pid",
  "--fork",
  "--mount-proc",
  "--kill-child",
];
const hasNamespaces = spawnSync("unshare", [...UNSHARE, "true"]).status === 0;

/** Runs a script in a pid namespace of its own, with the same home, and keeps that until the test ends. */
async function inContainer(scratch, script: string) {
  // A pid of 1 or 2 would be known for a sandbox's.
  const whole = `for n in $(seq 40); do : & wait; done; ${script}; touch ready; exec cat`;
  const child = spawn("unshare", [...UNSHARE, "bash", "-c", whole], { env: scratch.env, cwd: scratch.home });
  const exited = once(child, "exit");
  scratch.defer(() => child.stdin.end() && exited);
  await until("the container", () => existsSync(scratch.path("ready")));
}

/** An agent at a terminal, which fires a prompt's hook and a question's. */
function agentScript(scratch) {
  const { launcher } = installHookScript(scratch);
  const fire = (event: string, fields: object) =>
    `echo '${claudeInput(event, fields)}' | ${launcher} claude ${event} $$`;
  const steps = [
    fire("UserPromptSubmit", { prompt: "Go" }),
    fire("Notification", { notification_type: "elicitation_dialog" }),
  ];
  scratch.write("agent", `${steps.join("\n")}\ntouch fired\nexec -a claude sleep 600`);
  return "sleep 600 | script -qc 'bash agent' /dev/null >/dev/null & until [ -e fired ]; do sleep 0.05; done";
}

describe.runIf(hasNamespaces || process.env.CI)("with a container that shares the home", () => {
  test.each(["before", "after"])("its agent has one true row for an observer that starts %s it", async (when) => {
    const scratch = testHome({ files: { ".config/claude-code-fleet/config.json": '{"control":{"enabled":true}}' } });
    const script = agentScript(scratch);
    const early = when === "before" ? await startObserver(scratch) : undefined;
    await inContainer(scratch, script);
    await expect.poll(() => notifications(scratch)).toHaveLength(1);
    expect(await listed(scratch)).toMatchObject([{ state: "waiting", pid: null }]);
    const observer = early ?? (await startObserver(scratch));
    // An agent that started later is found only after the first would have been.
    const outside = spawn("script", ["-qc", "bash -c 'exec -a copilot cat'", "/dev/null"], { env: scratch.env });
    scratch.defer(() => outside.stdin.end() && once(outside, "exit"));
    await expect.poll(observer.list).toMatchObject([{ state: "waiting", pid: null }, { tool: "copilot" }]);
    expect(journal(scratch).map(({ event }) => event)).not.toContain("ProcessExit");
    expect((await fleet(scratch, ["stop", "shop"])).stderr).toContain("doesn't know this session's process");
  });

  test("its observer answers, and is not signalled by its pid", async () => {
    const scratch = testHome({ files: { ".config/claude-code-fleet/config.json": '{"control":{"enabled":true}}' } });
    await inContainer(scratch, `node ${CLI} observer start`);
    expect(await fleet(scratch, ["observer", "stop"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("another pid namespace"),
    });
    expect((await fleet(scratch, ["observer", "status"])).code).toBe(0);
  });
});
