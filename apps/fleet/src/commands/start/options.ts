const text = (describe: string) => ({ type: "string", describe }) as const;
const flag = (describe: string) => ({ type: "boolean", describe }) as const;

const COMMON = {
  here: flag("Run the agent in this terminal"),
  detached: flag('Open it in the tmux session "fleet", wherever you are'),
  yolo: flag("Turn the agent's permission prompts off"),
  "dry-run": flag("Show the launch, with secrets masked, and start nothing"),
};

export const NEW_OPTIONS = {
  cwd: text("The folder to start in"),
  worktree: text("Make a git worktree on this branch, and start there"),
  ...COMMON,
};

export const RESUME_OPTIONS = {
  fork: flag("Go on in a copy of the session"),
  cwd: text("Another folder than the one that it had"),
  with: text("Another profile than the one that it had, or the agent's name for none"),
  ...COMMON,
};
