import { join } from "node:path";
import type { HookAnswers } from "../../answers.js";
import { foldersAbove, permissionOutput } from "../../helpers/index.js";
import { folder } from "./hooks.js";

export const hook: HookAnswers = {
  hidesPrompt: () => true,
  alwaysHidesPrompt: true,
  settingsFiles: (place, cwd) =>
    [folder(place), ...foldersAbove(cwd).map((each) => join(each, ".codex"))].map((each) => join(each, "hooks.json")),
  forms: () => ["allow", "deny", "note"],
  output: (answer) => permissionOutput(answer),
};
