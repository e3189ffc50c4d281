import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { findSilentAgent, quickHookStatus } from "@fleet/setup";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { BUNDLES } from "../support/hooks.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { unlessBrief } from "./support/brief.js";
import { claude, codex, copilot, grok } from "./support/drivers/index.js";
import { BWRAP, CACHE } from "./support/installed-agents.js";
import { say } from "./support/model/steps.js";
import { createStage } from "./support/stage.js";

async function connected(scratch = testHome()) {
  const stage = await createStage(scratch);
  await fleetOk(scratch, ["hooks", "install", "--yes"]);
  const observer = await startObserver(scratch);
  async function faultsOf(label: string) {
    const { findings } = JSON.parse((await fleet(scratch, ["doctor", "--json"])).stdout);
    return findings.flatMap(({ name, level, text, remedy }) =>
      name === label && level === "fault" ? `${text}. ${remedy}` : [],
    );
  }
  return { ...stage, observer, faultsOf };
}

const runtime = { adapters: builtInAdapters, bundles: BUNDLES };
const SLOWLY = { timeout: 60_000 };

test.skipIf(/^(\/var)?\/tmp\//.test(CACHE))(
  "doctor and the dashboard name Grok's sandbox, and the profile that they name lets its events through",
  async () => {
    // The sandbox may write anywhere in the temporary folder, so fleet's folder lies elsewhere.
    const scratch = testHome();
    const outside = mkdtempSync(join(CACHE, "fleet-"));
    scratch.defer(() => rmSync(outside, { recursive: true, force: true }));
    scratch.env.FLEET_HOME = outside;
    const stage = await connected(scratch);
    symlinkSync(BWRAP, join(scratch.bin, "bwrap"));
    const blocked = await stage.start(grok, { args: ["--sandbox", "workspace"] });
    await blocked.prompt("Greet me", [say("Hello.")]);
    await expect.poll(stage.observer.list).toMatchObject([{ reason: "found" }]);
    const [fault] = await stage.faultsOf("Grok");
    expect(fault).toMatch(/^its sandbox blocks its hooks\. .*sandbox\.toml/);
    await (await openTerminal(scratch)).waitFor(/\n Grok: its sandbox blocks its hooks\..* Esc hides *\n/);
    await blocked.quit();

    scratch.write(
      ".grok/sandbox.toml",
      `[profiles.fleet]\nextends = "workspace"\n${/read_write = \[.*\]/.exec(fault)[0]}\n`,
    );
    await (await stage.start(grok, { args: ["--sandbox", "fleet"] })).prompt("Again", [say("Hello again.")]);
    await expect.poll(async () => (await stage.observer.list())[0]).toMatchObject({ lastMessage: "Hello again." });
    expect(await stage.faultsOf("Grok")).toEqual([]);
  },
);

test("doctor names Claude Code's --bare", async () => {
  const stage = await connected();
  await stage.start(claude, { args: ["--bare"] });
  await expect
    .poll(() => stage.faultsOf("Claude Code"), SLOWLY)
    .toEqual([expect.stringMatching(/^--bare turns its hooks off/)]);
});

test.each([
  { driver: claude, label: "Claude Code" },
  ...unlessBrief({ driver: codex, label: "Codex" }, { driver: copilot, label: "Copilot" }),
])("doctor notices that $label has worked with no event, and says nothing before", async ({ driver, label }) => {
  const stage = await connected();
  const { scratch } = stage;
  // As under a sandbox: doctor's own test event arrives, and the agent's hooks do nothing.
  const script = ".config/claude-code-fleet/hooks/hook";
  writeFileSync(scratch.path(script), scratch.read(script).replace("\n", '\n[ "$WALLED" ] && exec cat >/dev/null\n'));
  rmSync(scratch.path(".claude/skills"), { recursive: true });
  const agent = await stage.start(driver, { env: { WALLED: "1" } });
  await expect.poll(stage.observer.list).toHaveLength(1);
  const silences = async () => {
    const [session] = await stage.observer.list();
    const context = { paths: stage.observer.paths, place: { home: scratch.home, env: scratch.env }, runtime };
    return findSilentAgent(context, quickHookStatus(context, { tools: [driver.tool] })[0], [session]);
  };
  expect(await silences()).toBeUndefined();
  await agent.prompt("Greet me", [say("Hello.")]);
  await expect.poll(silences).toMatchObject({ problem: "project sends no events", predatesHooks: false });
  // Codex's hooks wait for their review here, which doctor names first.
  if (driver !== codex)
    expect(await stage.faultsOf(label)).toEqual([expect.stringMatching(/sends no events\. A sandbox/)]);
});
