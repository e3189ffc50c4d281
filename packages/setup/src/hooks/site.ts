import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Adapter, ExtensionSetup, HookSetup, Place } from "@fleet/adapters";
import type { Runtime } from "@fleet/hook-client/internal";
import { FleetError } from "@fleet/protocol";
import { type FleetPaths, unlessUnavailable } from "@fleet/system";

export interface SetupContext {
  paths: FleetPaths;
  place: Place;
  runtime: Runtime;
}

export interface Selection {
  /** Adapters by name, whether or not their agents are found. @default all */
  tools?: readonly string[];
  /** A repository whose hook file is meant, in place of the user's own. */
  repo?: string;
}

export type SettingsAgent = Omit<Adapter, "hooks"> & { hooks: HookSetup };
export type ExtensionAgent = Omit<Adapter, "hooks"> & { hooks: ExtensionSetup };
export type Agent = SettingsAgent | ExtensionAgent;

/** One hook file of one agent. */
export interface HookFileTarget<Kind extends Agent = Agent> {
  agent: Kind;
  file: string;
  inRepo: boolean;
}

export const takesExtension = (agent: Agent): agent is ExtensionAgent => "source" in agent.hooks;

const repoFileOf = (agent: Agent): string | undefined => (takesExtension(agent) ? undefined : agent.hooks.repoFile);

const usage = (message: string, hint: string): FleetError => new FleetError(message, { hint, exitCode: 2 });
const names = (agents: Agent[]): string => agents.map(({ name }) => name).join(", ");

export function selectAgents({ runtime }: SetupContext, { tools, repo }: Selection): Agent[] {
  const all = runtime.adapters.filter((adapter): adapter is Agent => adapter.hooks !== undefined);
  const usable = all.filter((agent) => repo === undefined || repoFileOf(agent));
  if (repo !== undefined && !unlessUnavailable(() => statSync(repo).isDirectory())) {
    throw usage(`${repo} is not a folder.`, "Give --repo the folder of a repository.");
  }
  if (tools?.length === 0) throw usage("--tools names no agent.", `Choose from ${names(all)}.`);
  for (const tool of tools ?? []) {
    const agent = all.find(({ name }) => name === tool);
    if (!agent) throw usage(`fleet has no hooks for "${tool}".`, `Choose from ${names(all)}.`);
    if (!usable.includes(agent)) throw usage(`${agent.label} takes no --repo.`, `It is for ${names(usable)}.`);
  }
  return usable.filter(({ name }) => tools?.includes(name) ?? true);
}

/** The agent's file in the repository if one is given, and otherwise the user's own. */
export function siteOf(agent: Agent, place: Place, repo?: string): HookFileTarget {
  const repoFile = repoFileOf(agent);
  if (repo !== undefined && repoFile) return { agent, file: resolve(repo, repoFile), inRepo: true };
  return { agent, file: resolve(agent.hooks.file(place)), inRepo: false };
}

export const isRepository = (folder: string): boolean => existsSync(join(folder, ".git"));

/** The top of the git repository that holds `folder`; `folder` itself outside of one. */
export function repositoryRoot(folder: string): string {
  for (let at = resolve(folder); at !== dirname(at); at = dirname(at)) if (isRepository(at)) return at;
  return resolve(folder);
}
