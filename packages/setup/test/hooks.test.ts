import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { hookStatus, quickHookStatus } from "../src/hooks/status.js";
import { FILES, group, handler, pretty, setUp } from "./support.js";

const commandsOf = (groups) => groups.map(({ hooks }) => hooks.map(({ command }) => command));
const oldCommand = ({ scratch }, tool) => `node ${scratch.fleetHome}/hooks/hook-client.js --tool ${tool}`;

describe("the user's own hooks", () => {
  test("keep their content and order, however much they look like fleet's", async () => {
    const home = setUp("claude");
    const own = [
      "node ~/src/claude-code-fleet/my-hook.js",
      "node /src/claude-code-fleet/hooks/hook-client.js --tool claude",
      `${oldCommand(home, "claude")} && say done`,
      `node /a.js && ${oldCommand(home, "claude")}`,
      `${home.command("Stop")}; say done`,
      `say done; ${home.command("Stop")}`,
    ];
    const before = pretty({ hooks: { Stop: [...own.map((command) => group(command)), null, { hooks: [7] }] } });
    home.scratch.write(FILES.claude, before);
    await home.install();
    expect(home.json().hooks.Stop.slice(0, -1)).toEqual(JSON.parse(before).hooks.Stop);
    await home.remove();
    expect(home.text()).toBe(before);
  });

  test("survive in fleet's group and behind it", async () => {
    const home = setUp("claude", "{}");
    await home.install();
    home.edit(({ hooks }) => {
      hooks.Stop[0].hooks.push(handler("in the group"));
      hooks.PreToolUse.push(group("behind"));
      hooks.SessionEnd[0].hooks[0].timeout = 9;
    });
    expect((await home.install()).action).toBe("none");
    await home.remove();
    expect(home.text()).toBe(pretty({ hooks: { PreToolUse: [group("behind")], Stop: [group("in the group")] } }));
  });

  test("keep their position where trust depends on it, and so do fleet's after a new install", async () => {
    const home = setUp("codex", pretty({ hooks: { Stop: [group("first")] } }));
    await home.install();
    home.edit(({ hooks }) => hooks.Stop.push(group("last")));
    const { Stop } = home.json().hooks;
    await home.remove();
    expect(home.json()).toEqual({ hooks: { Stop: [group("first"), group(), group("last")] } });
    await home.install();
    expect(home.json().hooks.Stop).toEqual(Stop);
  });

  test("are named where they can't keep it", async () => {
    const home = setUp("codex");
    await home.install();
    home.edit(({ hooks }) => hooks.Stop[0].hooks.push(handler("mine")));
    expect((await home.remove()).notes.join()).toContain("A hook of yours for Stop moves up");
  });
});

describe("hooks that fleet takes over", () => {
  test.each(["home", "my home"])("claude-code-fleet's are replaced in place, in %j", async (homeName) => {
    const home = setUp("codex", undefined, { homeName });
    const old = oldCommand(home, "codex");
    const hooks = { Stop: [group(old), group("mine")], PostToolUse: [group("a", old, "b")], Gone: [group(old)] };
    home.scratch.write(FILES.codex, pretty({ hooks }));
    home.scratch.write(".config/claude-code-fleet/hooks/hook-client.js", "old client");
    expect(home.status().state).toBe("old_hooks");
    await home.install();
    const { Stop, PostToolUse, Gone } = home.json().hooks;
    expect(commandsOf(Stop)).toEqual([[home.command("Stop")], ["mine"]]);
    expect(commandsOf(PostToolUse)).toEqual([["a", home.command("PostToolUse"), "b"]]);
    expect(Gone).toBeUndefined();
    expect(home.scratch.read(".config/claude-code-fleet/hooks/hook-client.js")).toBe("old client");
  });

  test("those of another fleet folder, and doubles, become one", async () => {
    const home = setUp("claude");
    const moved = home.command("Stop").replaceAll(home.scratch.home, "/it'\\''s/gone");
    const twice = home.command("SessionEnd");
    home.scratch.write(FILES.claude, pretty({ hooks: { Stop: [group(moved)], SessionEnd: [group(twice, twice)] } }));
    expect(home.status().state).toBe("partly");
    await home.install();
    expect(commandsOf(home.json().hooks.Stop)).toEqual([[home.command("Stop")]]);
    expect(commandsOf(home.json().hooks.SessionEnd)).toEqual([[twice]]);
  });
});

describe("versions", () => {
  async function installOn(home, script) {
    home.scratch.program("claude", script);
    await home.install();
    return Object.keys(home.json().hooks);
  }

  test.each([
    ["echo 2.1.358", true, true],
    ["echo 2.10.0", true, true],
    ["echo 2.1.296", true, false],
    ["echo 2.1.99", false, false],
    ["echo no idea", false, false],
    ["echo needs Node 22.0.0; exit 1", false, false],
  ])("`%s` gets only the events that it knows", async (script, hasRequest, hasInterrupt) => {
    const home = setUp("claude");
    const events = await installOn(home, script);
    expect(["Stop", "PermissionRequest", "Interrupt"].map((name) => events.includes(name))).toEqual([
      true,
      hasRequest,
      hasInterrupt,
    ]);
    expect(home.status().state).toBe("connected");
  });

  test("events follow an upgrade and a downgrade, and outlast a failed answer", async () => {
    const home = setUp("claude");
    await installOn(home, "echo 2.1.296");
    home.scratch.program("claude", "echo 2.1.358");
    expect((await hookStatus(home.context))[0]).toMatchObject({ state: "partly", missing: ["Interrupt"] });
    expect(await installOn(home, "echo 2.1.358")).toContain("Interrupt");
    expect(await installOn(home, "exit 1")).toContain("Interrupt");
    expect(await installOn(home, "echo 2.1.296")).not.toContain("Interrupt");
  });

  test("the oldest copy on the PATH decides, and status names it", async () => {
    const home = setUp("claude");
    const older = home.scratch.path("older/claude");
    home.scratch.write("older/claude", "#!/bin/sh\necho 2.1.296\n");
    fs.chmodSync(older, 0o755);
    home.context.place.env.PATH += `:${home.scratch.path("older")}`;
    await home.install();
    expect(home.json().hooks.Interrupt).toBeUndefined();
    expect((await hookStatus(home.context))[0].notes.join()).toContain(`${older} shares this file`);
  });

  test("an agent that never answers counts as unknown", async () => {
    const home = setUp("claude");
    home.scratch.program("claude", "/bin/sleep 600");
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const planned = home.plan();
    vi.runAllTimers();
    vi.useRealTimers();
    expect((await planned).steps[0].change.notes.join()).toContain("the version is unknown");
  });
});

describe("status", () => {
  test("notices what has become of the hooks, and starts no process", async () => {
    const home = setUp("claude");
    expect(home.status()).toMatchObject({ found: true, state: "not_connected", installed: false, userSteps: [] });
    await home.install();
    home.scratch.program("claude", `: >"$HOME/started"`);
    expect(home.status()).toMatchObject({ state: "connected", version: "2.1.358", userSteps: [] });
    fs.rmSync(home.context.paths.launcher);
    expect(home.status().userSteps[0].problem).toContain("hooks/hook is missing");
    home.edit(({ hooks }) => delete hooks.Stop);
    expect(home.status()).toMatchObject({ state: "partly", missing: ["Stop"] });
    fs.writeFileSync(home.file, "{}");
    expect(home.status()).toMatchObject({ state: "not_connected", installed: true });
    expect(home.status().userSteps[0].remedy).toContain("fleet hooks install");
    await home.remove();
    expect(home.status().installed).toBe(false);
    expect(fs.existsSync(home.scratch.path("started"))).toBe(false);
  });

  test("finds an agent by its program or its folder", () => {
    const { context } = setUp("codex", "{}");
    expect(quickHookStatus(context).flatMap(({ tool, found }) => (found ? tool : []))).toEqual(["claude", "codex"]);
  });

  test.each(["claude", "copilot"])("reports that %s's hooks are switched off", async (tool) => {
    const home = setUp(tool, '{"disableAllHooks": true}');
    await home.install();
    expect(home.status().userSteps).toEqual([
      { problem: expect.stringContaining("switched off"), remedy: `Remove "disableAllHooks" from ${home.file}.` },
    ]);
  });

  test("remove works on, and says so, when its record is damaged", async () => {
    const home = setUp("claude", '{"a": 1}');
    await home.install();
    fs.writeFileSync(join(home.context.paths.hooks, "installed.json"), "{");
    expect((await home.remove()).notes.join()).toContain("installed.json is damaged");
    expect(home.text()).toBe('{"a": 1}');
  });
});
