import type { Adapter } from "@fleet/adapters";
import { FleetError, type Profile } from "@fleet/protocol";
import { copiesOnPath, type FleetPaths } from "@fleet/system";
import { readModels } from "../store/file.js";
import { profileIn, toolOf } from "../store/find.js";
import { type Launch, type LaunchOptions, planLaunch, planPlainLaunch } from "./plan.js";

export type Agent = Adapter & { program: string };
const isAgent = (adapter: Adapter): adapter is Agent => Boolean(adapter.program && (adapter.opening || adapter.launch));

/** What a name on the command line stands for: a profile, or an agent with none. */
export type Choice = { profile: Profile; agent?: Agent } | { profile?: undefined; agent: Agent };

export const agentNamed = (adapters: readonly Adapter[], name: string): Agent | undefined =>
  adapters.filter(isAgent).find((adapter) => adapter.name === name);

/** A profile wins over the agent of the same name, also when it is faulty. */
export function findChoice(paths: FleetPaths, adapters: readonly Adapter[], name: string): Choice {
  const models = readModels(paths);
  const faulty = models.faults.filter(({ kind }) => kind === "profile");
  if ([...models.profiles, ...faulty].some((entry) => entry.name === name)) {
    const profile = profileIn(models, name);
    return { profile, agent: agentNamed(adapters, toolOf(profile, adapters)) };
  }
  const agent = agentNamed(adapters, name);
  if (agent) return { agent };
  const names = (list: readonly { name: string }[]): string => list.map((each) => each.name).join(", ");
  const profiles =
    models.profiles.length > 0 ? `The profiles are: ${names(models.profiles)}.` : "Add one with `fleet model add`.";
  throw new FleetError(`There is no profile "${name}", and no agent of that name.`, {
    hint: `${profiles} The agents are: ${names(adapters.filter(isAgent))}.`,
  });
}

/** The names that could be started here: the agents that are installed, then their profiles. */
export function choiceNames(paths: FleetPaths, adapters: readonly Adapter[], env = process.env): string[] {
  const installed = adapters
    .filter(isAgent)
    .filter(({ program }) => copiesOnPath(program, env).length > 0)
    .map(({ name }) => name);
  const profiles = readModels(paths).profiles.filter((profile) => installed.includes(toolOf(profile, adapters)));
  return [...new Set([...installed, ...profiles.map(({ name }) => name)])];
}

export const planChoice = async ({ profile, agent }: Choice, options: LaunchOptions): Promise<Launch> =>
  profile ? planLaunch(profile, options) : planPlainLaunch(agent, options);
