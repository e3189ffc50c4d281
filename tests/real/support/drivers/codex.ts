import { existsSync, realpathSync, rmSync } from "node:fs";
import type { Scratch } from "../../../support/scratch.js";
import { killTree } from "../processes.js";
import type { Driver, Setting } from "./driver.js";
import { readIfThere, readJson } from "./files.js";

const CONFIG = ".codex/config.toml";
const DAEMON = ".codex/app-server-daemon";
const BYPASS = "--dangerously-bypass-hook-trust";
const HOOK_REVIEW = "Hooks need review";

const SETTINGS = `model = "gpt-6-sol"
model_provider = "scripted"
approval_policy = "on-request"
sandbox_mode = "workspace-write"
# Its sandbox would leave a /tmp/.git, and Claude Code would then save every test's rules in /tmp.
sandbox_workspace_write.exclude_slash_tmp = true
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
`;

const provider = (url: string) => `
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0
`;

// Settings go in the file because any `-c` flag keeps a session out of the daemon.
function prepare({ scratch, modelUrl, cwd }: Setting) {
  const before = readIfThere(scratch, CONFIG);
  const project = `[projects.${JSON.stringify(cwd)}]`;
  let config = before.includes("[model_providers.scripted]") ? before : SETTINGS + before + provider(modelUrl);
  if (!config.includes(project)) config += `\n${project}\ntrust_level = "trusted"\n`;
  if (config !== before) scratch.write(CONFIG, config);
  return { SCRIPTED_API_KEY: "dummy-key" };
}

const daemonPid = (scratch: Scratch): number | undefined => readJson(scratch, `${DAEMON}/daemon.pid`).pid;

function stopDaemon(scratch: Scratch) {
  const pid = daemonPid(scratch);
  if (pid) killTree(pid);
  // Its socket lies in /tmp, whatever TMPDIR says.
  const link = scratch.path(".codex/app-server-control/app-server-control.sock");
  if (!existsSync(link)) return;
  const socket = realpathSync(link);
  for (const file of [socket, `${socket}.lock`]) rmSync(file, { force: true });
}

/** Codex in a process of its own, running hooks without their review. */
export const codex: Driver = {
  name: "codex",
  tool: "codex",
  prepare,
  headless: (prompt) => ["codex", "exec", "--skip-git-repo-check", BYPASS, prompt],
  interactive: ["codex", BYPASS],
  argv: /^\S*\/vendor\/\S*\/codex( |$)/,
  screen: {
    input: /─\n›.*\n─.*\n +GPT-6-Sol/,
    busy: /esc to interrupt/,
    planMode: /Plan mode \(/,
    permission: /Would you like to run the following command\?/,
    question: /Question 1\/1/,
    plan: /Implement this plan\?/,
  },
  quitCommand: "/quit",
  asksOnlyInPlanMode: true,
};

/** Plain `codex`, as people run it: the shared daemon runs the hooks, once the user has trusted them. */
export const codexDaemon: Driver = {
  ...codex,
  name: "codex-daemon",
  interactive: ["codex"],
  daemonPid,
  prepare(setting) {
    const { scratch } = setting;
    if (!readIfThere(scratch, `${DAEMON}/settings.json`)) {
      scratch.write(`${DAEMON}/settings.json`, JSON.stringify({ updater: { autoUpdateEnabled: false } }));
      scratch.defer(() => stopDaemon(scratch));
    }
    return prepare(setting);
  },
  async passStartup(pane) {
    await pane.until("Codex to start", () => pane.shows(HOOK_REVIEW) || pane.shows(codex.screen.input));
    if (!pane.shows(HOOK_REVIEW)) return;
    await pane.pressUntil("Down", "the choice to trust the hooks", () => pane.shows("› 2. Trust all and continue"));
    await pane.pressUntil("Enter", "the review to close", () => !pane.shows(HOOK_REVIEW));
    await pane.waitFor(codex.screen.input);
  },
};
