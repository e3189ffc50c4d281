import type { HookAnswers } from "../../answers.js";
import { permissionOutput } from "../../helpers/index.js";

export const hook: HookAnswers = {
  hidesPrompt: () => true,
  alwaysHidesPrompt: true,
  forms: () => ["allow", "deny", "note"],
  output: (answer) => permissionOutput(answer),
};
