// These terminals can't be run here, so their programs are stood in for, and the commands are checked.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { systemProcesses } from "@fleet/system";
import { expect, onTestFinished, test, vi } from "vitest";
import { takeOnEnvironment, testHome } from "../../../tests/support/test-home.js";
import { focus, isInView, locate } from "../src/index.js";
import { openerHere } from "../src/open.js";

const ITERM = { TERM_PROGRAM: "iTerm.app", ITERM_SESSION_ID: "w0t2p1:9E22-41B4" };
const WEZTERM = { TERM_PROGRAM: "WezTerm", WEZTERM_PANE: "7", WEZTERM_UNIX_SOCKET: "/run/wez" };
const KITTY = { KITTY_WINDOW_ID: "4" };
const X11 = { WINDOWID: "8388622", DISPLAY: ":71" };
const ZELLIJ = { ZELLIJ_SESSION_NAME: "-work", ZELLIJ_PANE_ID: "2" };
const TMUX = { TMUX: "/run/a,b/tmux,9,0", TMUX_PANE: "%3" };

/** A system on which only these programs exist. Each records its call, and then runs its script. */
function system(platform: string, programs: Record<string, string>) {
  const scratch = testHome();
  const log = join(scratch.root, "calls");
  for (const [name, script] of Object.entries(programs)) {
    scratch.program(name, `printf '%s\\0' ${name} "$@" '\n' >>'${log}'\n${script}`);
  }
  const terminalOf = vi.spyOn(systemProcesses, "terminalOf").mockReturnValue("/dev/ttys004");
  takeOnEnvironment({ ...scratch.env, PATH: scratch.bin });
  const realPlatform = process.platform;
  Object.defineProperty(process, "platform", { value: platform });
  onTestFinished(() => {
    terminalOf.mockRestore();
    Object.defineProperty(process, "platform", { value: realPlatform });
  });
  function calls() {
    const all = existsSync(log) ? readFileSync(log, "utf8").split("\0\n\0").slice(0, -1) : [];
    return all.map((call) => call.split("\0"));
  }
  async function jump(env: Record<string, string>, cwd = scratch.home) {
    rmSync(log, { force: true });
    const arrival = await focus({ env, cwd, pid: process.pid });
    return { ...arrival, calls: calls() };
  }
  return { scratch, jump, calls };
}

const TAB = { script: "/home/a b/.start", title: "shop" };

test("WezTerm and iTerm2 open a tab with the script as an argument, and go back to the earlier one", async () => {
  const { scratch, calls } = system("darwin", { wezterm: "", osascript: '/bin/cat >"$HOME/script"' });
  Object.assign(process.env, WEZTERM);
  await openerHere().open(TAB);
  Object.assign(process.env, ITERM);
  await openerHere().open(TAB);
  expect(calls()).toEqual([
    ["wezterm", "cli", "--no-auto-start", "spawn", "--pane-id", "7", "--", "/bin/sh", TAB.script],
    ["wezterm", "cli", "--no-auto-start", "activate-pane", "--pane-id", "7"],
    ["osascript", "-", `/bin/sh "${TAB.script}"`],
  ]);
  expect(scratch.read("script")).toMatch(/create tab with default profile command wanted\n +tell earlier to select/);
});

test.each([[KITTY], [{ TERM_PROGRAM: "ghostty" }], [{ ...TMUX, TERM_PROGRAM: "vscode" }], [{}]])(
  "no tab can be opened from %j",
  (env) => {
    system("linux", {});
    Object.assign(process.env, env);
    expect(openerHere()).toBeUndefined();
  },
);

test.each([
  [{ ...TMUX, ...ITERM, ...ZELLIJ }, "tmux", "%3", "%3"],
  [{ ...ZELLIJ, ...KITTY }, "zellij", "2", "zellij"],
  [{ ...KITTY, ...X11 }, "kitty", "4", "kitty"],
  [WEZTERM, "wezterm", "7", "WezTerm"],
  [ITERM, "iterm2", "9E22-41B4", "iTerm2"],
  [{ TERM_PROGRAM: "Apple_Terminal" }, "apple-terminal", "", "Terminal"],
  [{ ...ITERM, ...KITTY, TERM_PROGRAM: "vscode" }, "vscode", "", "VS Code"],
  [{ TERM_PROGRAM: "vscode", CURSOR_TRACE_ID: "a1" }, "cursor", "", "Cursor"],
  [{ TERM_PROGRAM: "vscode", __CFBundleIdentifier: "com.todesktop.230313mzl4w4u92" }, "cursor", "", "Cursor"],
  [{ TERM_PROGRAM: "Tabby", __CFBundleIdentifier: "org.tabby" }, "tabby", "", "Tabby"],
  [{ TERM_PROGRAM: "WarpTerminal" }, "warp", "", "Warp"],
  [{ TERM_PROGRAM: "ghostty" }, "ghostty", "", "Ghostty"],
  [X11, "x11", "8388622", "X11"],
  [{ TERM_PROGRAM: "Hyper\x1b[2J" }, "hyper", "", "Hyper"],
])("locates %j", (env, kind, id, label) => {
  expect(locate(env)).toEqual({ kind, id, label });
});

test.each([
  ["iTerm2", ITERM, "9E22-41B4", "com.googlecode.iterm2"],
  ["iTerm2", { ...ITERM, ITERM_SESSION_ID: 'w0:" & quit & "' }, "/dev/ttys004", "com.googlecode.iterm2"],
  ["Terminal", { TERM_PROGRAM: "Apple_Terminal" }, "/dev/ttys004", "com.apple.Terminal"],
  ["Ghostty", { TERM_PROGRAM: "ghostty" }, "/dev/ttys004", "com.mitchellh.ghostty"],
])("%s gets a script, with the pane as its argument", async (name, env, wanted, bundle) => {
  const { scratch, jump } = system("darwin", { open: "", osascript: '/bin/cat >"$HOME/script"; . "$HOME/answer"' });
  scratch.write("answer", "echo found");
  expect(await jump(env)).toEqual({ reached: "pane", calls: [["osascript", "-", wanted]] });
  expect(scratch.read("script")).toContain(`tell application id "${bundle}"`);
  expect(scratch.read("script")).not.toMatch(/9E22|ttys004|quit/);

  scratch.write("answer", "echo");
  expect(await jump(env)).toMatchObject({ reached: "nowhere", remedy: `its tab in ${name} has gone` });

  scratch.write("answer", "echo 'Not authorized to send Apple events. (-1743)' >&2; exit 1");
  const refused = await jump(env);
  expect(refused).toMatchObject({ reached: "app", remedy: expect.stringContaining("Automation") });
  expect(refused.calls.at(-1)).toEqual(["open", "-b", bundle]);
});

test("WezTerm is told on the session's own socket, and then raised", async () => {
  const { scratch, jump } = system("darwin", { open: "", wezterm: 'echo "$WEZTERM_UNIX_SOCKET" >"$HOME/socket"' });
  expect(await jump(WEZTERM)).toEqual({
    reached: "pane",
    calls: [
      ["wezterm", "cli", "--no-auto-start", "activate-pane", "--pane-id", "7"],
      ["open", "-b", "com.github.wez.wezterm"],
    ],
  });
  expect(scratch.read("socket")).toBe("/run/wez\n");
  expect(await jump({ ...WEZTERM, WEZTERM_PANE: "--help" })).toMatchObject({ reached: "nowhere", calls: [] });
});

test("an editor opens the session's folder, and nothing that is no folder", async () => {
  const { scratch, jump } = system("darwin", { code: "", open: "" });
  const env = { TERM_PROGRAM: "vscode" };
  expect(await jump(env)).toMatchObject({ reached: "window", calls: [["code", scratch.home]] });
  for (const cwd of ["--reuse-window", scratch.path("deleted")]) {
    expect(await jump(env, cwd)).toMatchObject({ reached: "app", calls: [["open", "-b", "com.microsoft.VSCode"]] });
  }
  const withoutCommand = await jump({ ...env, CURSOR_TRACE_ID: "a1" });
  expect(withoutCommand.calls).toEqual([["open", "-b", "com.todesktop.230313mzl4w4u92", scratch.home]]);
});

test("on macOS a fork of VS Code, and a terminal that fleet doesn't know, are reached by their bundle", async () => {
  const { scratch, jump } = system("darwin", { open: "", code: "" });
  const fork = await jump({ TERM_PROGRAM: "vscode", __CFBundleIdentifier: "com.vscodium" });
  expect(fork.calls).toEqual([["open", "-b", "com.vscodium", scratch.home]]);
  expect(await jump({ __CFBundleIdentifier: "org.alacritty" })).toMatchObject({
    reached: "app",
    calls: [["open", "-b", "org.alacritty"]],
  });
  expect(await jump({ __CFBundleIdentifier: "-n" })).toMatchObject({ reached: "nowhere", calls: [] });
});

test("Warp opens a link to a session, and no other", async () => {
  const { jump } = system("linux", { "xdg-open": "" });
  const via = (link: string) => jump({ TERM_PROGRAM: "WarpTerminal", WARP_FOCUS_URL: link });
  expect(await via("warp://session/ab12")).toEqual({ reached: "pane", calls: [["xdg-open", "warp://session/ab12"]] });
  for (const link of ["file:///bin/sh", "warp://launch/x", "warp://session/a/../../launch", "-a warp://session/a"]) {
    expect(await via(link)).toMatchObject({ reached: "nowhere", calls: [] });
  }
});

test("an X11 window is raised on its own display, also for a terminal that can do no better", async () => {
  const { scratch, jump } = system("linux", { kitty: "", xdotool: 'echo "$DISPLAY" >"$HOME/display"; echo 8388622' });
  const raised = { reached: "window", calls: [["xdotool", "windowactivate", "8388622"]] };
  expect(await jump(X11)).toEqual(raised);
  expect(scratch.read("display")).toBe(":71\n");
  expect(await jump({ ...X11, TERM_PROGRAM: "ghostty" })).toMatchObject(raised);
  expect(await jump({ ...X11, ...KITTY, KITTY_LISTEN_ON: "tcp:elsewhere.invalid:1" })).toEqual({
    ...raised,
    remedy: expect.stringContaining("allow_remote_control"),
  });
  for (const wrong of [{ WINDOWID: "exec" }, { DISPLAY: "elsewhere.invalid:0" }]) {
    expect(await jump({ ...X11, ...wrong })).toMatchObject({ reached: "nowhere", calls: [] });
  }
  // The window is the active one, but it may be showing another tab.
  expect(await isInView(X11)).toBe(false);
});

test("a zellij that takes a pane's id is given it", async () => {
  const { jump } = system("linux", { zellij: "echo '1         terminal_0     bash'" });
  const { reached, calls } = await jump(ZELLIJ);
  expect(reached).toBe("pane");
  expect(calls.at(-1)).toEqual(["zellij", "--session=-work", "action", "focus-pane-id", "terminal_2"]);
});

test("a missing or failing program is named", async () => {
  const { jump } = system("linux", { wezterm: "echo 'no pane 7' >&2; exit 1" });
  expect(await jump(TMUX)).toMatchObject({ reached: "nowhere", remedy: "put `tmux` on your PATH" });
  expect(await jump({ TERM_PROGRAM: "vscode", CURSOR_TRACE_ID: "a1" })).toMatchObject({
    remedy: "put `cursor` on your PATH",
  });
  expect(await jump(WEZTERM)).toMatchObject({ reached: "nowhere", remedy: 'WezTerm says "no pane 7"' });
  for (const env of [TMUX, ZELLIJ, X11, {}]) expect(await isInView(env)).toBe(false);
});
