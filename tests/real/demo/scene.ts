import { claude, codex, copilot, type Driver } from "../support/drivers/index.js";
import { call, type Step } from "../support/model/steps.js";

/** One session of the demo. Its patterns are tried on a hook's name, a space, and its input as JSON. */
export interface Scene {
  driver: Driver;
  /** The folder under ~/src, and the branch. */
  name: `${string}:${string}`;
  files?: Record<string, string>;
  /** Shell scripts that stand in for the project's tools. */
  programs?: Record<string, string>;
  inPlanMode?: boolean;
  prompt?: string;
  /** What the model calls the task. */
  title?: string;
  steps?(cwd: string): Step[];
  /** The hook with which the recording ends. */
  end: RegExp;
  /** The hook that is the latest when the demo opens; the rest are played live. @default the end */
  latest?: RegExp;
  /** How many seconds before the demo opens that was. */
  ago: number;
  /** How many seconds each long command takes. */
  takes?: Record<string, number>;
  seen?: boolean;
}

const ALLOWED = ["npm", "pytest", "go", "git status", "git diff", "git rebase", "grep"];

const claudeAllowing = (...rules: string[]): Driver => {
  const allowed = [...rules, ...ALLOWED.map((program) => `Bash(${program}:*)`)];
  return { ...claude, interactive: ["claude", `--allowedTools=${allowed.join(",")}`, "--permission-mode", "manual"] };
};

export const drivers = {
  claude: claudeAllowing("Edit(./**)"),
  cautiousClaude: claudeAllowing(),
  codex,
  copilot: { ...copilot, interactive: [...copilot.interactive, "--allow-tool=shell(npm:*)"] },
};

export const run = (command: string): Step => ({ kind: "shell", command, needsApproval: false });

// Claude Code's own tools.
export const bash = (command: string, description: string) => call("Bash", { command, description });
export const read = (file_path: string) => call("Read", { file_path });
export const replace = (file_path: string, old_string: string, new_string: string) =>
  call("Edit", { file_path, old_string, new_string });

export const view = (path: string) => call("view", { path });
