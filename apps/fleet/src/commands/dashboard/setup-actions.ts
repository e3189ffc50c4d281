import { join } from "node:path";
import { plural } from "@fleet/presentation";
import { inspectModels, type Models } from "@fleet/profiles";
import { FleetError, type Session } from "@fleet/protocol";
import {
  applyPlan,
  findSilentAgent,
  type HookPlan,
  type HookStatus,
  planInstall,
  quickHookStatus,
  sendTestEvent,
} from "@fleet/setup";
import { readJson, unlessUnavailable, writeJson } from "@fleet/system";
import type { AgentSetup, Problem, SetupActions } from "@fleet/tui";
import * as z from "zod";
import { paths, place, runtime } from "../../shared/context.js";
import { STATE_WORDS } from "../hooks/print.js";

const context = { paths, place, runtime };

const dismissedFile = join(paths.home, "dismissed.json");

function agentSetup(status: HookStatus, sessions: readonly Session[]): AgentSetup {
  const { tool, label, found, state, file, installed, error, userSteps } = status;
  const faults = error ? [{ problem: error.message.replace(/\.$/, ""), remedy: error.hint ?? "" }] : userSteps;
  const connected = state === "connected" || state === "partly";
  const silent = connected && faults.length === 0 ? findSilentAgent(context, status, sessions) : undefined;
  const problems = silent ? [silent] : installed || connected ? faults : [];
  return { tool, label, found, file, connected, state: STATE_WORDS[state], problems };
}

/** A file that doesn't parse is for `fleet doctor` to report. */
function storedModels(): Pick<Models, "profiles" | "pools"> {
  try {
    return inspectModels(paths);
  } catch {
    return { profiles: [], pools: [] };
  }
}

function predecessorNote(status: readonly HookStatus[]): string | undefined {
  const hooks = status.reduce((sum, { oldHooks }) => sum + oldHooks, 0);
  if (hooks === 0) return undefined;
  const { profiles: models, pools } = storedModels();
  const counts = `${plural(models.length, "profile")}, ${plural(pools.length, "pool")} and ${plural(hooks, "hook")}`;
  return `Also found: claude-code-fleet, with ${counts}.\nIts profiles and pools work as they are. Setup replaces its hooks.`;
}

async function applyAndTest(plan: HookPlan): Promise<Problem[]> {
  const [change] = await applyPlan(context, plan);
  if (change?.error) throw new FleetError(change.error.message, { hint: change.error.hint ?? undefined });
  const status = quickHookStatus(context, {}).find(({ file }) => file === change?.file);
  if (!status) return [];
  const {
    ok,
    problem = "The test event didn't arrive.",
    remedy = "Run `fleet doctor`.",
  } = await sendTestEvent(context, status);
  return [...(ok ? [] : [{ problem, remedy }]), ...status.userSteps];
}

/** What the dashboard's first run and its warnings are made of. */
export const setupActions: SetupActions = {
  dismissed: {
    read: () => z.array(z.string()).catch([]).parse(readJson(dismissedFile)),
    write: (warnings) => unlessUnavailable(() => writeJson(dismissedFile, warnings)),
  },
  survey(sessions = []) {
    const status = quickHookStatus(context, {});
    return { agents: status.map((each) => agentSetup(each, sessions)), predecessor: predecessorNote(status) };
  },
  async plan() {
    const plan = await planInstall(context, { cwd: process.cwd() });
    return plan.steps.map((step) => ({ ...step.change, apply: () => applyAndTest({ ...plan, steps: [step] }) }));
  },
};
