import { type HookAnswers, permissionOutput } from "../../answers.js";

export const hook: HookAnswers = {
  hidesPrompt: () => true,
  alwaysHidesPrompt: true,
  forms: () => ["allow", "deny", "note"],
  output: (answer) => permissionOutput(answer),
};
