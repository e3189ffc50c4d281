import { chmodSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claudeInput, fireHook, installHookScript, SILENT } from "../support/hooks.js";
import { fleetOk, listed } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

test("half an emoji becomes a whole character, and a whole one stays", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  await fireHook(
    scratch,
    "claude",
    "Stop",
    claudeInput("Stop", { last_assistant_message: "X cut \ud83d" }).replace("X", "\\ud83d\\ude00"),
  );
  expect(await listed(scratch)).toMatchObject([{ lastMessage: "😀 cut \ufffd" }]);
  expect(await fleetOk(scratch, ["events"])).not.toMatch(/\\ud83d/i);
});

test("with no working Node, the inbox keeps only its newest 32 MB of the last week", async () => {
  const scratch = testHome();
  const { inbox } = installHookScript(scratch, scratch.path("no-such-node"));
  scratch.write("shims/node", "#!/bin/sh\nexit 127\n");
  chmodSync(scratch.path("shims/node"), 0o755);
  for (const [name, days] of [
    ["20001", 1],
    ["20002", 2],
    ["20003", 3],
  ] as const) {
    writeFileSync(join(inbox, name), Buffer.alloc(12 * 1024 * 1024, "x"));
    utimesSync(join(inbox, name), 0, Date.now() / 1000 - days * 86_400);
  }
  const stop = () =>
    fireHook(scratch, "claude", "Stop", claudeInput("Stop"), {
      env: { PATH: `${scratch.path("shims")}:/usr/bin:/bin` },
    });
  expect(await stop()).toEqual(SILENT);
  const large = () => readdirSync(inbox).filter((name) => statSync(join(inbox, name)).size > 1e6);
  expect(large()).toEqual(["20001", "20002"]);
  utimesSync(join(inbox, "20002"), 0, Date.now() / 1000 - 8 * 86_400);
  await stop();
  expect([large(), readdirSync(inbox).length]).toEqual([["20001"], 3]);
});
