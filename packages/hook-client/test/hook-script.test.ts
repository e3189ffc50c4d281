import { realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { hookCommand } from "../src/hook-script.js";
import { launcherSuite } from "./hook-script-suite.js";

// Codex's trust is a hash of it: a change would switch off every user's hooks.
test("the installed command stays as it is", () => {
  expect(hookCommand("/it's/hook", "codex", "Stop")).toBe(
    "[ -x '/it'\\''s/hook' ] && exec '/it'\\''s/hook' codex Stop; cat >/dev/null",
  );
});

launcherSuite(realpathSync("/bin/sh"));
