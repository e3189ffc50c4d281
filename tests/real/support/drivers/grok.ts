import { TRUSTED_PROGRAMS } from "../model/steps.js";
import type { Driver } from "./driver.js";
import { readIfThere } from "./files.js";

const CONFIG = ".grok/config.toml";
const rules = ["Edit", "Write", "Task", ...TRUSTED_PROGRAMS.map((program) => `Bash(${program} *)`)];
const command = ["grok", "--trust", ...rules.map((rule) => `--allow=${rule}`)];

export const grok: Driver = {
  name: "grok",
  tool: "grok",
  prepare({ scratch, modelUrl }) {
    // It takes `touch` for harmless.
    if (!readIfThere(scratch, CONFIG)) scratch.write(CONFIG, '[permission]\nask = ["Bash(touch *)"]\n');
    return {
      GROK_MODELS_BASE_URL: `${modelUrl}/v1`,
      GROK_DEFAULT_MODEL: "mock-model",
      XAI_API_KEY: "dummy-key",
      GROK_DISABLE_AUTOUPDATER: "1",
      GROK_TELEMETRY_ENABLED: "0",
      GROK_MAX_RETRIES: "0",
      // Enter would otherwise turn all prompts off.
      GROK_DEFAULT_SELECTED_PERMISSION: "allow_once",
    };
  },
  headless: (prompt) => [...command, "--single", prompt],
  interactive: command,
  argv: /^\S*grok(-native)?( |$)/,
  screen: {
    input: /│ ❯.*/,
    busy: /\[stop\]/,
    planMode: /· plan ─/,
    permission: /No, reject/,
    question: /Type your answer here/,
    plan: /· plan approval/,
  },
  keys: { interrupt: "C-c", deny: "C-c", approvePlan: "a" },
  errorWords: { 401: /Authentication required/ },
  quitCommand: "/quit",
};
