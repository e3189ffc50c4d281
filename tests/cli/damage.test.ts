import { execFileSync } from "node:child_process";
import { foldJournal, openJournal, saveSnapshot } from "@fleet/journal";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { claudeInput, fireHook, installHookScript } from "../support/hooks.js";
import { listed, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

test("a pipe as a transcript holds up neither a hook's client, nor ls, nor the observer", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  execFileSync("mkfifo", [scratch.path("pipe")]);
  const input = claudeInput("AfterAgent", { transcript_path: scratch.path("pipe"), prompt_response: "Done." });
  await fireHook(scratch, "gemini", "AfterAgent", input);
  expect(await listed(scratch)).toMatchObject([{ lastMessage: "Done." }]);
  const observer = await startObserver(scratch);
  await fireHook(scratch, "gemini", "AfterAgent", input.replace('"s1"', '"s2"'));
  expect(await observer.list()).toHaveLength(2);
});

test("an entry that makes the reducer throw is passed over, now and at every start", async () => {
  const scratch = testHome();
  const paths = installHookScript(scratch);
  await fireHook(scratch, "claude", "Stop", claudeInput("Stop"));
  const folded = foldJournal(paths);
  folded.records.get("claude:s1").answered = null;
  saveSnapshot(paths, folded, openJournal(paths).position());
  const fatal = { event: "RequestResolved", tool: "claude", session_id: "s1" };

  const first = await startObserver(scratch);
  await first.send(fatal, { event: "Stop", tool: "claude", session_id: "s2" });
  expect(scratch.read(".config/claude-code-fleet/observer.log")).toMatch(/journal entry 2 is passed over/);
  await first.kill();
  expect(await listed(scratch)).toHaveLength(2);
  expect(await (await startObserver(scratch)).list()).toHaveLength(2);
});

test.each(["/absent", "/proc", "/dev/null"])(
  "exec runs its command, with a socket, when TMPDIR is %s",
  async (TMPDIR) => {
    const result = await fleet(testHome(), ["exec", "--", "sh", "-c", 'test -S "$FLEET_SOCK" && exit 7'], {
      env: { TMPDIR },
    });
    expect(result).toEqual({ code: 7, stdout: "", stderr: "" });
  },
);
