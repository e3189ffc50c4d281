import { resolve } from "node:path";
import { FleetError } from "@fleet/protocol";
import { installStep, removeStep, type Step } from "./change.js";
import { accepts, askPrograms, isFound, oldestVersion } from "./detect.js";
import { extensionStep } from "./extension.js";
import { hasPlugin, pluginInstallSteps, pluginRemoveSteps } from "./plugin.js";
import { isRecordOf, readRecords, recordsAreDamaged, recordsFile, withRecordedSites } from "./records.js";
import {
  type Agent,
  type HookFileTarget,
  isRepository,
  repositoryRoot,
  type Selection,
  type SetupContext,
  selectAgents,
  siteOf,
  takesExtension,
} from "./site.js";

export interface PlanOptions extends Selection {
  /** A folder whose repository may hold hooks of claude-code-fleet. */
  cwd?: string;
}

/** Changes that have been worked out and not yet made. Show each step's `change`, then pass it to `applyPlan`. */
export interface HookPlan {
  kind: "install" | "remove";
  steps: Step[];
}

/** claude-code-fleet wrote to the folder that it was run in, which need not be the top of the repository. */
function oldRepoSteps(context: SetupContext, agent: Agent, cwd: string | undefined, planned: Step[]): Step[] {
  if (cwd === undefined || takesExtension(agent) || !agent.hooks.repoFile) return [];
  return [...new Set([cwd, repositoryRoot(cwd)])]
    .map((repo) => siteOf(agent, context.place, repo))
    .filter(({ file }) => !planned.some(({ site }) => site.file === file))
    .map((site) => removeStep(context, { ...site, agent }, ({ kind }) => kind === "old"))
    .filter(({ change }) => change.action !== "none" || change.error);
}

function doubleNotes({ paths }: SetupContext, site: HookFileTarget): string[] {
  const others = readRecords(paths).filter((record) => record.tool === site.agent.name && !isRecordOf(record, site));
  const [both] = others.filter(({ inRepo }) => inRepo !== site.inRepo);
  return both ? [`${both.file} has fleet's hooks too. Where both files apply, each hook runs twice.`] : [];
}

/** A version that is too old loses the plugin. If the version is unknown this time, an installed plugin is kept. */
function pluginSteps(context: SetupContext, agent: Agent, version: string | null): Step[] {
  if (!hasPlugin(agent)) return [];
  const removal = pluginRemoveSteps(context, agent, true);
  return accepts(version, agent.plugin) || (version === null && removal.length > 0)
    ? pluginInstallSteps(context, agent)
    : removal;
}

export async function planInstall(context: SetupContext, options: PlanOptions = {}): Promise<HookPlan> {
  const { place } = context;
  const { tools, repo, cwd } = options;
  const selected = selectAgents(context, options);
  const agents = selected.filter((agent) => tools || repo !== undefined || isFound(agent, place));
  if (agents.length === 0) {
    throw new FleetError(`Found none of ${selected.map(({ label }) => label).join(", ")}.`, {
      hint: `Install one, or name it: fleet hooks install --tools ${selected[0]?.name}`,
    });
  }
  const stepsFor = async (agent: Agent): Promise<Step[]> => {
    const site = siteOf(agent, place, repo);
    const isVersioned = agent.plugin?.since || agent.hooks.events.some((event) => "since" in event && event.since);
    const programs = isVersioned ? await askPrograms(agent, place) : [];
    const plugins = repo === undefined ? pluginSteps(context, agent, oldestVersion(programs)) : [];
    if (takesExtension(agent)) {
      const step = extensionStep(context, { ...site, agent }, "install");
      return step.change.error ? [step] : [step, ...plugins];
    }
    const step = installStep(context, { ...site, agent }, programs, Boolean(plugins[0]?.plugin?.record));
    // If the install fails, keep claude-code-fleet's hooks, since nothing replaces them.
    if (step.change.error) return [step];
    step.change.notes.push(...doubleNotes(context, step.site));
    if (repo !== undefined && !isRepository(repo)) {
      step.change.notes.push(
        `${resolve(repo)} is not the top of a git repository, so ${agent.label} may not read this.`,
      );
    }
    return [step, ...plugins, ...(repo === undefined ? oldRepoSteps(context, agent, cwd, [step]) : [])];
  };
  return { kind: "install", steps: (await Promise.all(agents.map(stepsFor))).flat() };
}

/** Covers every file that install wrote, whatever the variables say now. With `repo`, only that repository's. */
export function planRemove(context: SetupContext, options: PlanOptions = {}): HookPlan {
  const { paths, place } = context;
  const { repo, cwd } = options;
  const agents = selectAgents(context, options);
  const sites = agents.map((agent) => siteOf(agent, place, repo));
  const stepFor = ({ agent, ...site }: HookFileTarget): Step =>
    takesExtension(agent)
      ? extensionStep(context, { ...site, agent }, "remove")
      : removeStep(context, { ...site, agent });
  if (repo !== undefined) return { kind: "remove", steps: sites.map(stepFor) };
  const steps = withRecordedSites(sites, agents, readRecords(paths)).map(stepFor);
  if (recordsAreDamaged(paths)) {
    steps[0]?.change.notes.push(`${recordsFile(paths)} is damaged, so hooks in other folders may remain.`);
  }
  const plugins = agents.filter(hasPlugin).flatMap((agent) => pluginRemoveSteps(context, agent));
  return {
    kind: "remove",
    steps: [...steps, ...plugins, ...agents.flatMap((agent) => oldRepoSteps(context, agent, cwd, steps))],
  };
}
