import type { Launch } from "@fleet/profiles";
import { FleetError, printable } from "@fleet/protocol";
import { applyPlan, type HookStatus, planInstall, quickHookStatus, type SetupContext } from "@fleet/setup";
import { canAsk } from "../../shared/confirm.js";
import { paths, place, runtime } from "../../shared/context.js";
import { agreeTo, printChanges, printFaults } from "../hooks/print.js";

const tell = (line: string): void => void process.stderr.write(`${printable(line)}\n`);

async function offer({ adapter, env, cwd, headless }: Launch): Promise<void> {
  // The profile's variables may move the agent's folder, as for a second account.
  const context: SetupContext = { paths, runtime, place: { home: env.HOME || place.home, env } };
  const selection = { tools: [adapter.name], cwd };
  const statusNow = (): HookStatus | undefined => quickHookStatus(context, selection)[0];
  const status = statusNow();
  if (!status || status.programs.length === 0 || status.state === "connected" || status.state === "old_hooks") return;
  const problem = `fleet: ${adapter.label} lacks hooks that the dashboard needs.`;
  if (status.error) return tell(`${problem} ${status.error.message}`);
  if (headless || !canAsk()) return tell(`${problem} Run \`fleet hooks install\` to add them.`);

  const plan = await planInstall(context, selection);
  const steps = plan.steps.filter(({ change }) => change.file === status.file);
  const changes = steps.map(({ change }) => change);
  tell(problem);
  if (!(await agreeTo("Install them?", changes))) return;
  const applied = await applyPlan(context, { ...plan, steps });
  printChanges(process.stderr, applied, "done");
  printFaults(applied);
  for (const step of statusNow()?.userSteps ?? []) tell(`${adapter.label}: ${step.problem}. ${step.remedy}`);
}

/** Asks at a terminal, and otherwise says one line on stderr. A fault here doesn't keep the agent from starting. */
export async function offerHooks(launch: Launch): Promise<void> {
  if (!launch.adapter.hooks) return;
  await offer(launch).catch((error: unknown) => {
    if (!(error instanceof FleetError)) throw error;
    tell(`fleet: ${error.message} ${error.hint ?? ""}`);
  });
}
