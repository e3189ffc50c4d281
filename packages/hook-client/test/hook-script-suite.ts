import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { join, relative } from "node:path";
import { INBOX_PROBES, INBOX_SLOTS, readSkipped } from "@fleet/journal";
import { LIMITS } from "@fleet/protocol";
import { shellQuote } from "@fleet/system";
import { describe, expect, test } from "vitest";
import {
  claudeInput,
  collect,
  entriesUnder,
  filesHolding,
  fireHook,
  inboxFiles,
  installedCommand,
  installHookScript,
  journal,
  poseAsObserver,
  runHook,
  SILENT,
  startHook,
} from "../../../tests/support/hooks.js";
import { testHome } from "../../../tests/support/test-home.js";
import { until } from "../../../tests/support/until.js";

/** More than a pipe holds, so that a hook that doesn't drain it breaks the pipe. */
export const LARGE = { tool_response: "x".repeat(1024 * 1024) };

/** A scratch home with the launcher installed, as on a system whose sh is `program`. */
export function homeWithShell(program: string, { homeName = "home", node = process.execPath } = {}) {
  const scratch = testHome({ homeName });
  const shell = join(scratch.bin, "sh");
  const tools = program.endsWith("busybox") ? ["sh", "cat", "grep", "mkdir", "setsid"] : ["sh"];
  for (const tool of tools) symlinkSync(program, join(scratch.bin, tool));
  const paths = installHookScript(scratch, node);
  writeFileSync(paths.launcher, readFileSync(paths.launcher, "utf8").replace("#!/bin/sh", `#!${shell}`));
  const fire = (event: string, input: object | string = {}, env?: Record<string, string>) =>
    fireHook(scratch, "claude", event, typeof input === "string" ? input : claudeInput(event, input), { shell, env });
  return { scratch, paths, shell, fire };
}

export function launcherSuite(program: string) {
  const setUp = (options?: Parameters<typeof homeWithShell>[1]) => homeWithShell(program, options);

  describe("recording", () => {
    test("stores the input with the agent's pid and terminal, and starts no client for a tool event", async () => {
      const { scratch, fire } = setUp();
      const env = { TMUX_PANE: "%3", TERM_PROGRAM: 'a "b"\n$(c) \\n %s', FLEET_MODEL_NAME: "日本語" };
      expect(await fire("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } }, env)).toEqual(SILENT);
      expect(inboxFiles(scratch)).toHaveLength(1);
      const [entry] = collect(scratch);
      expect(entry).toMatchObject({ tool: "claude", summary: "Bash: ls", process: { pid: process.pid } });
      expect(entry.env).toEqual(env);
    });

    test("keeps the order of hooks that follow each other at once", async () => {
      const { scratch, fire } = setUp();
      const ids = Array.from({ length: 20 }, (_, index) => String(index));
      for (const id of ids) await fire("PreToolUse", { tool_use_id: id });
      expect(collect(scratch).map((entry) => entry.tool_use_id)).toEqual(ids);
    });

    test("loses nothing when hooks with the same pid run at once", async () => {
      const { scratch, paths, shell } = setUp();
      // A subshell has its parent's $$.
      const script = `for n in 1 2 3 4 5 6 7 8; do printf '{"session_id":"%s"}' $n | (. "$0") & done; wait`;
      const command = `sh -c ${shellQuote(script)} ${shellQuote(paths.launcher)} claude PreToolUse`;
      expect(await runHook(scratch, command, "", { shell })).toEqual(SILENT);
      const entries = collect(scratch);
      expect(new Set(entries.map((entry) => entry.pid)).size).toBe(1);
      expect(entries.map((entry) => entry.session_id).sort()).toEqual([..."12345678"]);
    });

    test("drops an event when the inbox is full, and overwrites nothing", async () => {
      const { scratch, paths, shell } = setUp();
      poseAsObserver(scratch);
      const slot = `${shellQuote(paths.inbox)}/$((($$ + n) % ${INBOX_SLOTS}))`;
      const fill = `n=0; while [ $n -lt ${INBOX_PROBES} ]; do : >${slot}; n=$((n + 1)); done`;
      const command = `${fill}; ${installedCommand(scratch, "claude", "Stop")}`;
      expect(await runHook(scratch, command, claudeInput("Stop", LARGE), { shell })).toEqual(SILENT);
      expect(inboxFiles(scratch)).toHaveLength(INBOX_PROBES);
      expect(filesHolding(paths.inbox, "Stop")).toEqual([]);
    });

    test("has a crowded inbox collected, though only tool events come", async () => {
      const { scratch, paths, shell } = setUp();
      const script = `n=0; while [ $n -lt 64 ]; do echo '{"session_id":"s"}' | (. "$0"); n=$((n + 1)); done`;
      await runHook(scratch, `sh -c ${shellQuote(script)} ${shellQuote(paths.launcher)} claude PreToolUse`, "", {
        shell,
      });
      expect(journal(scratch)).toHaveLength(64);
    });

    test("works in a home with spaces, quotes, $ and other letters", async () => {
      const { scratch, fire } = setUp({ homeName: `it's "my" $HOME \`x\` [é] */hooks/日本` });
      expect(await fire("Stop")).toEqual(SILENT);
      expect(journal(scratch)).toMatchObject([{ event: "Stop" }]);
    });

    test("works with an empty PATH and inherited shell options", async () => {
      const { scratch, fire } = setUp();
      expect(await fire("UserPromptSubmit", {}, { PATH: "", SHELLOPTS: "errexit:nounset" })).toEqual(SILENT);
      expect(journal(scratch)).toHaveLength(1);
    });

    test("writes no key, and nothing that others can read", async () => {
      const { scratch, paths, shell, fire } = setUp();
      const names = [
        "ANTHROPIC_API_KEY",
        "OPENAI_API_KEY",
        "COPILOT_GITHUB_TOKEN",
        "CLAUDE_CODE_OAUTH_TOKEN",
        "FLEET_KEY",
      ];
      const env = Object.fromEntries(names.map((name) => [name, "sk-dummy-secret"]));
      await fire("Stop", {}, env);
      rmSync(paths.inbox, { recursive: true });
      const command = `umask 0; ${installedCommand(scratch, "claude", "PreToolUse")}`;
      await runHook(scratch, command, claudeInput("PreToolUse"), { shell, env });
      expect([inboxFiles(scratch).length, journal(scratch).length]).toEqual([1, 1]);
      expect(filesHolding(scratch.root, "sk-dummy-secret")).toEqual([]);
      for (const { fullPath } of [
        { fullPath: paths.home },
        ...entriesUnder(paths.home).filter((e) => !e.isSymbolicLink()),
      ]) {
        const stats = statSync(fullPath);
        expect(stats.mode & 0o777, fullPath).toBe(stats.isDirectory() || fullPath === paths.launcher ? 0o700 : 0o600);
      }
    });
  });

  describe("a broken install", () => {
    test("falls back to the Node on the PATH", async () => {
      const { scratch, fire } = setUp({ node: "/gone/node" });
      expect(await fire("Stop")).toEqual(SILENT);
      expect(journal(scratch)).toHaveLength(1);
    });

    test("keeps the event when there is no Node at all", async () => {
      const { scratch, paths, fire } = setUp({ node: "/gone/node" });
      // The launcher also looks in /usr/bin, where this machine may have one.
      writeFileSync(paths.launcher, readFileSync(paths.launcher, "utf8").replace("node=node", "node=no-such-node"));
      expect(await fire("Stop", LARGE)).toEqual(SILENT);
      expect(journal(scratch)).toEqual([]);
      expect(collect(scratch)).toHaveLength(1);
    });

    test.each(["", "hooks/clients"])("is silent when fleet's folder /%s is gone", async (folder) => {
      const { paths, fire } = setUp();
      rmSync(join(paths.home, folder), { recursive: true });
      expect(await fire("Stop", LARGE)).toEqual(SILENT);
      expect(existsSync(join(paths.home, folder))).toBe(false);
    });

    test("is silent when the inbox is no folder", async () => {
      const { paths, fire } = setUp();
      rmSync(paths.inbox, { recursive: true });
      writeFileSync(paths.inbox, "");
      expect(await fire("Stop", LARGE)).toEqual(SILENT);
    });
  });

  describe("the observer", () => {
    test("isn't waited for when it is stopped or never answers, and its death is noticed", async () => {
      const { scratch, paths, fire } = setUp();
      for (const socket of [paths.reportSocket, paths.controlSocket]) {
        const server = createServer().listen(socket);
        scratch.defer(() => server.close());
      }
      const observer = spawn("sleep", ["600"], { env: scratch.env });
      scratch.defer(() => observer.kill("SIGKILL"));
      poseAsObserver(scratch, observer.pid);
      observer.kill("SIGSTOP");
      for (const event of ["PermissionRequest", "Stop"]) expect(await fire(event)).toEqual(SILENT);
      expect(inboxFiles(scratch)).toHaveLength(2);

      observer.kill("SIGKILL");
      await once(observer, "exit");
      await fire("SessionEnd");
      expect(journal(scratch).map((entry) => entry.event)).toEqual(["Request", "Stop", "SessionEnd"]);
    });

    test.runIf(process.platform === "linux")("isn't mistaken for a later process with its pid", async () => {
      const { scratch, paths, fire } = setUp();
      writeFileSync(paths.observerPid, `${process.pid} 0badb007.987654321987\n`);
      await fire("Stop");
      expect(journal(scratch)).toHaveLength(1);
    });

    test("when absent, leaves the agent no client to wait for", async () => {
      const { scratch, paths, shell } = setUp({ node: "/gone/node" });
      rmSync(join(scratch.bin, "node"));
      // It runs until the test ends.
      scratch.program("node", 'mkdir "$HOME/started"; read -r never <&4');
      const hook = startHook(scratch, installedCommand(scratch, "claude", "Stop"), { shell });
      hook.stdin.end(claudeInput("Stop"));
      expect(await hook.result).toEqual(SILENT);
      await until("the client", () => existsSync(scratch.path("started")));
      expect(readdirSync(paths.inbox)).toHaveLength(1);
    });
  });

  describe("hard input", () => {
    test("takes 10 MB, and journals little of it", async () => {
      const { scratch, paths, fire } = setUp();
      const tool_input = { command: "é".repeat(2_500_000) };
      expect(
        await fire("PostToolUse", { tool_name: "Bash", tool_input, tool_response: "x".repeat(5_000_000) }),
      ).toEqual(SILENT);
      expect(collect(scratch)[0].summary).toMatch(/^Bash: é+…$/);
      expect(statSync(join(paths.journal, readdirSync(paths.journal)[0])).size).toBeLessThan(4000);
    });

    test("leaves input alone while it is being written, and joins a character that is split", async () => {
      const { scratch, paths, shell } = setUp();
      const input = Buffer.from(claudeInput("UserPromptSubmit", { prompt: "ship 🚀" }));
      const middle = input.indexOf("🚀") + 2;
      poseAsObserver(scratch);
      const hook = startHook(scratch, installedCommand(scratch, "claude", "UserPromptSubmit"), { shell });
      hook.stdin.write(input.subarray(0, middle));
      await until("the first half", () => filesHolding(paths.inbox, "ship").length);
      expect(collect(scratch)).toEqual([]);
      hook.stdin.end(input.subarray(middle));
      await hook.result;
      expect(collect(scratch)).toMatchObject([{ prompt: "ship 🚀" }]);
    });

    test("takes input of exactly the limit, and not a byte more", async () => {
      const { scratch, paths, fire } = setUp();
      for (const extra of [0, 1])
        await fire("PreToolUse", claudeInput("PreToolUse").padEnd(LIMITS.hookInputBytes + extra));
      expect(collect(scratch)).toHaveLength(1);
      expect(readSkipped(paths)).toEqual({ too_large: 1 });
    });

    test("cuts an endless line off at the limit, and drains the rest", async () => {
      const { scratch, paths, fire } = setUp();
      expect(await fire("PreToolUse", '{"session_id":"'.padEnd(LIMITS.hookInputBytes * 1.25, "x"))).toEqual(SILENT);
      expect(statSync(join(paths.inbox, inboxFiles(scratch)[0])).size).toBeLessThan(LIMITS.hookInputBytes * 1.01);
      expect(collect(scratch)).toEqual([]);
      expect([inboxFiles(scratch), readSkipped(paths)]).toEqual([[], { too_large: 1 }]);
    });

    test("counts what it can't use, and goes on", async () => {
      const { scratch, paths, fire } = setUp();
      const deep = JSON.parse("[".repeat(LIMITS.nesting) + "]".repeat(LIMITS.nesting));
      for (const input of ["null", "[]", "{}", { session_id: 7 }, { deep }]) {
        expect(await fire("PreToolUse", input)).toEqual(SILENT);
      }
      await fire("Stop", { model: { id: "opus" }, cwd: "/a".repeat(500_000), deep: deep[0] });
      expect(journal(scratch)).toMatchObject([{ event: "Stop", model: null }]);
      expect([inboxFiles(scratch), readSkipped(paths)]).toEqual([[], { unusable: 4, too_deep: 1 }]);
    });

    test("writes nothing outside its place, whatever the session id", async () => {
      const { scratch, paths, fire } = setUp();
      const ids = ["../models", "a/b", "..", "a\0b", "x".repeat(300)];
      writeFileSync(paths.models, "mine");
      mkdirSync(join(paths.sessions, "a"));
      for (const session_id of ids) await fire("PreToolUse", { session_id });
      await fire("SessionStart");
      expect(readFileSync(paths.models, "utf8")).toBe("mine");
      const written = filesHolding(scratch.home, '"sessionId":').filter(
        (path) => path.endsWith(".json") && path !== join(paths.journal, "snapshot.json"),
      );
      for (const path of written) expect(relative(paths.sessions, path)).toMatch(/^\w+\.json$/);
      const stored = written.map((path) => JSON.parse(readFileSync(path, "utf8")).sessionId);
      expect(stored.sort()).toEqual([...ids, "s1"].sort());
    });
  });
}
