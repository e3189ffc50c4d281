import { readText } from "@fleet/system";
import type { SetupContext } from "../hooks/site.js";
import type { HookStatus } from "../hooks/status.js";
import { fault, note, ok, REINSTALL, unused, type Verdict } from "./finding.js";
import { sendTestEvent } from "./test-event.js";

export const hasHooks = ({ events }: HookStatus): boolean => events.length > 0;

export const isSetUpByHand = ({ file, tool }: HookStatus): boolean =>
  new RegExp(`fleet\\S* hook ${tool}\\b`).test(readText(file) ?? "");

/** `blocked`: a part that all agents share is broken. It is reported on its own line, not for each agent. */
export async function checkAgent(
  context: SetupContext,
  status: HookStatus,
  { blocked, observed }: { blocked: boolean; observed: boolean },
): Promise<Verdict[]> {
  const { file, error, found, userSteps, notes } = status;
  if (error) return [fault({ problem: error.message, remedy: error.hint ?? undefined })];
  const faults = userSteps
    .filter(({ problem }) => !(blocked && problem.includes(context.paths.launcher)))
    .map(({ problem, remedy }) => fault({ problem: `${problem} (${file})`, remedy }));
  if (!hasHooks(status)) {
    if (faults.length > 0) return faults;
    if (isSetUpByHand(status)) return [note(`the hooks in ${file} are set up by hand, and not tested`)];
    return [found ? note("not connected", REINSTALL) : unused("not found")];
  }
  const result = blocked ? undefined : await sendTestEvent(context, status);
  if (result?.ok === false && !userSteps.some(({ problem }) => problem === result.problem)) faults.push(fault(result));
  const remarks = notes.map((text) => note(text));
  if (faults.length > 0) return [...faults, ...remarks];
  if (!result) return [note(`hooks are in ${file}, but a fault below stops their events`), ...remarks];
  return [
    ok(`hooks in ${file}\na test event reached ${observed ? "the observer's subscribers" : "the journal"}`),
    ...remarks,
  ];
}
