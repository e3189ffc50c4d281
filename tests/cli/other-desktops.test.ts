// macOS and WSL can't be run here. The built CLI is told that it runs there, and their notifiers are stood in for.
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findDashboardTerminal } from "../../packages/observer-core/src/alerts/dashboard-terminal.js";
import { fleet } from "../support/cli.js";
import { BUNDLES, claudeInput, fireHook } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { fleetOk } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

const PRETENCES = {
  macOS: 'Object.defineProperty(process, "platform", { value: "darwin" });',
  WSL: 'require("os").release = () => "6.6.87.2-microsoft-standard-WSL2"; require("module").syncBuiltinESMExports();',
};
const HOSTILE = '" & (do shell script "touch x") & "';
const TOAST = `.config/claude-code-fleet/hooks/vendor/snoreToast/snoretoast-${process.arch === "x64" ? "x64" : "x86"}.exe`;

function on(system: keyof typeof PRETENCES) {
  const scratch = testHome();
  scratch.write("pretence.cjs", PRETENCES[system]);
  scratch.env.NODE_OPTIONS = `--require ${scratch.path("pretence.cjs")}`;
  const recording = (name: string, rest = "") => `printf '%s\\n' "$@" >"$HOME/${name}"; ${rest}`;
  const desktop = async () => /^desktop +(.*)/m.exec((await fleet(scratch, ["notify", "test"])).stdout)[1];
  return { scratch, recording, desktop, argsOf: (name: string) => scratch.read(name).split("\n").slice(0, -1) };
}

test("macOS uses terminal-notifier if it works, else osascript, and says when neither does", async () => {
  const { scratch, recording, desktop, argsOf } = on("macOS");
  expect(await desktop()).toMatch(/^skipped .*osascript is not installed/);
  scratch.program("osascript", "echo 'not allowed' >&2; exit 1");
  expect(await desktop()).toMatch(/^failed +osascript failed: not allowed/);

  scratch.program("osascript", recording("osascript"));
  scratch.program("terminal-notifier", "exit 126");
  expect(await desktop()).toMatch(/^sent/);
  expect(argsOf("osascript").slice(-3)).toEqual(["--", expect.stringContaining("fleet"), expect.any(String)]);

  scratch.program("osascript", "exit 1");
  scratch.program("terminal-notifier", recording("notifier"));
  expect(await desktop()).toMatch(/^sent/);
  expect(argsOf("notifier").filter((word) => word.startsWith("-"))).toEqual(["-title", "-message", "-sound"]);
});

test("on macOS an agent's words reach osascript as an argument, from a hook's own client", async () => {
  const { scratch, recording, argsOf } = on("macOS");
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"]);
  scratch.program("osascript", recording("osascript"));
  // The hook script clears NODE_OPTIONS.
  const client = ".config/claude-code-fleet/hooks/clients/claude.cjs";
  scratch.write(client, PRETENCES.macOS + scratch.read(client));
  await fireHook(scratch, "claude", "Stop", claudeInput("Stop", { last_assistant_message: HOSTILE }));
  const args = argsOf("osascript");
  expect(args.slice(-3)).toEqual(["--", "fleet: shop is done", `Said: ${HOSTILE}`]);
  expect(args.slice(0, -3).join()).not.toContain("shell script");
});

test("on WSL an install mends the toast program of release 0.1, and only a toast that was shown counts as sent", async () => {
  const { scratch, recording, desktop, argsOf } = on("WSL");
  const shipped = readFileSync(`${BUNDLES}/${TOAST.split("hooks/")[1]}`);
  scratch.write(TOAST, shipped);
  scratch.write(".config/claude-code-fleet/hooks/vendor/notifu/notifu.exe", "");
  scratch.program("notify-send", "exit 1");
  expect(await desktop()).toMatch(/^failed +snoretoast.* EACCES/);

  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"]);
  expect(statSync(scratch.path(TOAST)).mode & 0o777).toBe(0o700);
  expect(readFileSync(scratch.path(TOAST)).equals(shipped)).toBe(true);
  expect(existsSync(`${scratch.fleetHome}/hooks/vendor/notifu`)).toBe(false);

  for (const [ending, outcome] of [
    ["exit 3", /^sent/],
    ["exit 255", /^failed/],
    ["echo 'UtilAcceptVsock failed' >&2; exit 1", /^failed/],
  ] as const) {
    writeFileSync(scratch.path(TOAST), `#!/bin/sh\n${recording("toast", ending)}`);
    expect(await desktop(), ending).toMatch(outcome);
  }
  expect([argsOf("toast")[0], notifications(scratch)]).toEqual(["-t", []]);
});

test("Windows Terminal is asked for a notification with OSC 777", async () => {
  expect(await findDashboardTerminal({ TERM: "xterm-256color", WT_SESSION: "1" })).toMatchObject({ dialect: "osc777" });
});

test("on WSL an agent that npm has installed for Windows doesn't narrow the hooks", async () => {
  const scratch = testHome({ files: { "windows/claude.cmd": "" } });
  scratch.program("claude", "echo 2.1.358");
  writeFileSync(scratch.path("windows/claude"), "#!/bin/sh\necho 1.0.0", { mode: 0o755 });
  const env = { PATH: `${scratch.env.PATH}:${scratch.path("windows")}`, WSL_DISTRO_NAME: "Ubuntu" };
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"], { env });
  expect(scratch.read(".claude/settings.json")).toContain("PermissionRequest");
});
