import type { HookAnswers } from "../../answers.js";

export const hook: HookAnswers = {
  hidesPrompt: () => false,
  forms: () => ["allow", "deny"],
  always: ({ tool_name, offered_rules = [] }) =>
    offered_rules.length > 0
      ? {
          rule: offered_rules.map((pattern) => `${tool_name}: ${pattern}`).join("\n"),
          savedIn: "OpenCode's memory, until it is restarted",
        }
      : undefined,
  output: (answer) => ({ response: answer.type === "allow" ? (answer.always ? "always" : "once") : "reject" }),
};
