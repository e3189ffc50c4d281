import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { shellQuote } from "@fleet/system";
import { describe, expect, test } from "vitest";
import { homeWithShell, LARGE, launcherSuite } from "../../packages/hook-client/test/hook-script-suite.js";
import { claudeInput, collect, installedCommand, journal, runHook, SILENT } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { testHome } from "../support/test-home.js";
import { AS_ROOT, FLEET, onSmallDisk } from "./support/small-disk.js";

const locate = (name: string) => execFileSync("/bin/sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();

describe.each(["dash", "bash", "busybox"])("under %s", (name) => {
  launcherSuite(locate(name));

  test("a full disk is silent, and loses nothing that was stored", async () => {
    const { scratch, shell, fire } = homeWithShell(locate(name));
    await fire("PreToolUse");
    const disk = await onSmallDisk(scratch, shell);
    const stop = (fields = {}) => disk.run(installedCommand(scratch, "claude", "Stop"), claudeInput("Stop", fields));
    await disk.fill(8192);
    expect(await stop(LARGE)).toEqual(SILENT);
    expect(await stop(LARGE)).toEqual(SILENT);
    expect(journal(disk.view)).toEqual([]);
    await disk.free();
    await stop();
    expect(journal(disk.view)).toMatchObject([
      { seq: 1, event: "PreToolUse" },
      { seq: 2, event: "Stop" },
    ]);
  });

  test("sandboxes that give each hook the same pid lose nothing, and their pids aren't trusted", async () => {
    const { scratch } = homeWithShell(locate(name));
    const hook = shellQuote(installedCommand(scratch, "claude", "PreToolUse"));
    const command = `exec unshare ${AS_ROOT.join(" ")} --pid --fork sh -c ${hook}`;
    const ids = [..."abcdefgh"];
    await Promise.all(ids.map((session_id) => runHook(scratch, command, claudeInput("PreToolUse", { session_id }))));
    const entries = collect(scratch);
    expect(entries.map((entry) => entry.session_id).sort()).toEqual(ids);
    expect(entries).toMatchObject(ids.map(() => ({ pid: null, ppid: null, process: null })));
  });
});

describe("on a nearly full disk", () => {
  test("fleet hook installs no torn file, and catches up once there is room", async () => {
    const disk = await onSmallDisk(testHome());
    await disk.fill(64 * 1024);
    expect(await disk.run(`${FLEET} hook claude`, claudeInput("Stop", LARGE))).toEqual(SILENT);
    expect((await disk.run('find "$HOME/.config/claude-code-fleet/hooks" -type f')).stdout).toBe("");
    await disk.free();
    await disk.run(`${FLEET} hook claude`, claudeInput("Stop"));
    await expect.poll(() => notifications(disk.view)).toHaveLength(1);
    expect(journal(disk.view)).toHaveLength(1);
  });

  test("a settings file is kept whole", async () => {
    const file = ".config/claude-code-fleet/notify.json";
    const settings = JSON.stringify({ note: "x".repeat(50_000) });
    const disk = await onSmallDisk(testHome({ files: { [file]: settings } }));
    await disk.fill(16 * 1024);
    expect(await disk.run(`${FLEET} notify --off`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("ENOSPC"),
    });
    expect(readFileSync(`${disk.view.env.HOME}/${file}`, "utf8")).toBe(settings);
  });
});
