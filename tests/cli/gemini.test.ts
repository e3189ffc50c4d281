import { expect, test } from "vitest";
import { collect, fireHook, installHookScript, poseAsObserver, runHook, SILENT } from "../support/hooks.js";
import { fleetOk } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

const FILE = ".gemini/settings.json";
const OWN = `{
  // Mine.
  "hooksConfig": { "disabled": ["fleet"] } /* for now */
}
`;

test("comments survive install and removal, and a hook is silent once fleet's folder has gone", async () => {
  const scratch = testHome({ files: { [FILE]: OWN } });
  const report = await fleetOk(scratch, ["hooks", "install", "--tools", "gemini"]);
  expect(report).toContain("hooksConfig.disabled");
  const installed = scratch.read(FILE);
  expect(installed).toMatch(/\/\/ Mine\..*\/\* for now \*\//s);
  const [hook] = JSON.parse(installed.replaceAll(/\/\/ .*|\/\* .* \*\//g, "")).hooks.BeforeTool[0].hooks;
  expect(hook.timeout).toBe(5000);
  const gone = hook.command.replaceAll("claude-code-fleet", "gone");
  expect(await runHook(scratch, gone, "{}", { shell: "/bin/sh" })).toEqual(SILENT);
  await fleetOk(scratch, ["hooks", "remove", "--yes"]);
  expect(scratch.read(FILE)).toBe(OWN);
});

test("a failed turn is never recorded as finished, nor the next one as failed", async () => {
  const at = (second: number) => new Date(Date.now() - 5000 + second * 1000).toISOString();
  const chat = [
    { type: "error", timestamp: at(0), content: '[API Error: {"error":{"code":429}}]' },
    { type: "user", timestamp: at(2), content: [{ text: "Again" }] },
  ];
  const ends = [at(1), at(3)];
  const scratch = testHome({ files: { "chat.jsonl": chat.map((line) => `${JSON.stringify(line)}\n`).join("") } });
  installHookScript(scratch);
  poseAsObserver(scratch);
  for (const timestamp of ends) {
    const input = { session_id: "s1", transcript_path: scratch.path("chat.jsonl"), timestamp };
    await fireHook(scratch, "gemini", "AfterAgent", JSON.stringify(input));
  }
  expect(collect(scratch)).toMatchObject([{ event: "StopFailure", reason: "rate_limit" }, { event: "Stop" }]);
});
