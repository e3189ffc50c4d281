import { builtInAdapters } from "@fleet/adapters/built-in";
import { fleetPaths } from "@fleet/hook-client";
import { hookCommand } from "@fleet/hook-client/internal";
import { testHome } from "../../../tests/support/test-home.js";
import { applyPlan } from "../src/hooks/apply.js";
import { planInstall, planRemove } from "../src/hooks/plan.js";
import { quickHookStatus } from "../src/hooks/status.js";

export const FILES = {
  antigravity: ".gemini/config/hooks.json",
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  copilot: ".copilot/hooks/fleet.json",
};

const EXTENSIONS = { pi: ".pi/agent/extensions/fleet.js", opencode: ".config/opencode/plugins/fleet.js" };

export const handler = (command) => ({ type: "command", command });
export const group = (...commands) => ({ hooks: commands.map(handler) });
export const pretty = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** A scratch home with a current Claude Code on its PATH, and the installer pointed at it for one agent. */
export function setUp(tool, content?, options?) {
  const scratch = testHome(options);
  const file = FILES[tool] ?? EXTENSIONS[tool];
  if (content !== undefined) scratch.write(file, content);
  scratch.program("claude", 'echo "2.1.358 (Claude Code)"');
  const paths = fleetPaths(scratch.env);
  const place = { home: scratch.home, env: { ...scratch.env, PATH: scratch.bin } };
  const context = { paths, place, runtime: { adapters: builtInAdapters, bundles: scratch.root } };
  const selection = { tools: [tool] };
  const json = () => JSON.parse(scratch.read(file).replace(/^\ufeff/, ""));
  return {
    scratch,
    context,
    file: scratch.path(file),
    text: () => scratch.read(file),
    json,
    edit(change) {
      const settings = json();
      change(settings);
      scratch.write(file, pretty(settings));
    },
    command: (event) => hookCommand(paths.launcher, tool, event),
    plan: () => planInstall(context, selection),
    install: async () => (await applyPlan(context, await planInstall(context, selection)))[0],
    remove: async () => (await applyPlan(context, planRemove(context, selection)))[0],
    status: () => quickHookStatus(context, selection)[0],
  };
}
