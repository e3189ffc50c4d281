import { existsSync } from "node:fs";
import { withSessions } from "@fleet/observer-core/client";
import type { Session } from "@fleet/protocol";
import type { SetupContext } from "../hooks/site.js";
import { hookStatus } from "../hooks/status.js";
import { checkCustomAdapters } from "./adapters.js";
import { checkAgent, hasHooks, isSetUpByHand } from "./agents.js";
import {
  askObserver,
  checkClients,
  checkInbox,
  checkNode,
  checkObserver,
  checkProcesses,
  checkSkipped,
} from "./delivery.js";
import { checkModes, checkUserFiles } from "./files.js";
import { type Finding, fault, note, ok, REINSTALL, unused, type Verdict } from "./finding.js";
import { diskProblem, hookScriptProblem } from "./runtime.js";
import { findSilentAgent } from "./silence.js";

const under = (section: Finding["section"], name: string, ...verdicts: Verdict[]): Finding[] =>
  verdicts.map((verdict) => ({ section, name, ...verdict }));

const isFault = ({ level }: Verdict): boolean => level === "fault";

function checkRuntime(context: SetupContext, tools: string[]): { script: Verdict; helpers: Finding[] } {
  const problem = hookScriptProblem(context);
  if (problem) return { script: tools.length > 0 ? fault(problem) : unused("not installed"), helpers: [] };
  const helpers = [
    ...under("delivery", "Node", checkNode(context)),
    ...under("delivery", "Clients", ...checkClients(context, tools)),
  ];
  return { script: ok(context.paths.launcher), helpers };
}

const listSessions = ({ paths, place, runtime }: SetupContext): Promise<Session[]> =>
  withSessions({ paths, place, adapters: runtime.adapters }, ({ sessions }) => sessions);

/** Checks each link from the agents' settings to the screen. It mends nothing and starts no observer. */
export async function diagnose(
  context: SetupContext,
  version: string,
  modelProblems: () => string[],
): Promise<Finding[]> {
  const { paths } = context;
  const [statuses, observer] = await Promise.all([hookStatus(context), askObserver(context)]);
  const tools = [...new Set(statuses.filter(hasHooks).map(({ tool }) => tool))];
  const { script, helpers } = checkRuntime(context, tools);
  const disk = diskProblem(context);
  // An event passes through Node and a hook client only when no observer runs.
  const isCutOff = observer
    ? "problem" in observer
    : helpers.some(({ name, level }) => name === "Node" && level === "fault");
  const blocked = isFault(script) || disk !== undefined || isCutOff;

  const sessions = blocked || tools.length === 0 ? [] : await listSessions(context);

  const perAgent = statuses.map(async (status) => {
    const verdicts = await checkAgent(context, status, { blocked, observed: observer !== undefined });
    const isFirst = statuses.find((each) => each.tool === status.tool && hasHooks(each)) === status;
    const silent = isFirst && !verdicts.some(isFault) ? findSilentAgent(context, status, sessions) : undefined;
    if (!silent) return under("agents", status.label, ...verdicts);
    const rest = verdicts.filter(({ level }) => silent.predatesHooks || level !== "ok");
    return under(
      "agents",
      status.label,
      ...rest,
      silent.predatesHooks ? note(silent.problem, silent.remedy) : fault(silent),
    );
  });
  const agents = (await Promise.all(perAgent)).flat();
  if (tools.length === 0 && !agents.some(isFault) && !statuses.some(isSetUpByHand)) {
    for (const agent of agents) agent.remedy = null;
    agents.push(...under("agents", "Hooks", fault({ problem: "no agent reports to fleet", remedy: REINSTALL })));
  }

  const hasHome = existsSync(paths.home);
  const findings = [
    ...agents,
    ...checkCustomAdapters(context).flatMap(([name, verdict]) => under("adapters", name, verdict)),
    ...under("delivery", "Launcher", script),
    ...helpers.filter(({ text }) => !agents.some((agent) => agent.text === text)),
    ...(hasHome ? under("delivery", "Disk", disk ? fault(disk) : ok("writable")) : []),
    ...(hasHome ? under("delivery", "Inbox", checkInbox(context, observer !== undefined)) : []),
    ...(hasHome ? under("delivery", "Input", checkSkipped(context)) : []),
    ...under("delivery", "Processes", ...checkProcesses()),
    ...under("delivery", "Observer", ...checkObserver(observer, version)),
  ];
  if (!hasHome) return findings;
  const files = checkUserFiles(paths, modelProblems).flatMap(([name, verdict]) => under("files", name, verdict));
  return [...findings, ...files, ...under("files", "Modes", checkModes(paths))];
}
