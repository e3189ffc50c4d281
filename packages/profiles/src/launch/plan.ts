import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Adapter, Launcher } from "@fleet/adapters";
import { hasFlag, withOptions } from "@fleet/adapters/helpers";
import { defaultAdapter } from "@fleet/adapters/internal";
import { FleetError, type Profile } from "@fleet/protocol";
import { type FleetPaths, readCommentedJson, unlessUnavailable } from "@fleet/system";
import { resolveKey } from "./key.js";
import { newPrivateFolder } from "./private-files.js";
import { chooseProxy, proxyVariables } from "./proxy.js";

export interface LaunchOptions {
  paths: FleetPaths;
  adapters: readonly Adapter[];
  /** They follow the profile's. */
  args?: readonly string[];
  /** @default the current folder */
  cwd?: string;
  /** An address, or `true` for the profile's. Without it there is none. */
  proxy?: string | boolean;
  /** @default the profile's */
  yolo?: boolean;
  /** @default process.env */
  env?: NodeJS.ProcessEnv;
  /** Takes the place of the profile's key, if it has one, so that a dry run asks no password manager. */
  standInKey?: string;
}

/** It holds the key: print it only through `describeLaunch`. */
export interface Launch {
  /** The agent's name where there is no profile. */
  profile: string;
  adapter: Adapter;
  program: string;
  args: string[];
  cwd: string;
  /** The agent's whole environment. */
  env: NodeJS.ProcessEnv;
  /** How that differs from the inherited one. */
  set: Record<string, string>;
  unset: string[];
  headless: boolean;
  paths: FleetPaths;
  privateFolder: string;
  files: Record<string, string>;
}

type Launchable = Adapter & { program: string; launch: Launcher };
const isLaunchable = (adapter: Adapter): adapter is Launchable => Boolean(adapter.program && adapter.launch);

function adapterOf({ name, tool }: Profile, adapters: readonly Adapter[]): Launchable {
  const adapter = tool ? adapters.find((candidate) => candidate.name === tool) : defaultAdapter(adapters);
  if (adapter && isLaunchable(adapter)) return adapter;
  const known = adapters.filter(isLaunchable).map((candidate) => candidate.name);
  throw new FleetError(`Profile "${name}" is for "${tool}", which fleet can't launch.`, {
    hint: `Its tool must be one of ${known.join(", ")}.`,
  });
}

export function existingFolder(path: string): string {
  if (unlessUnavailable(() => statSync(path).isDirectory())) return resolve(path);
  throw new FleetError(`There is no folder ${resolve(path)}.`, {
    hint: "Check --cwd, or create it first.",
    exitCode: 2,
  });
}

/** Works out how to start a profile's agent. It writes nothing, and runs only the profile's key command. */
export async function planLaunch(profile: Profile, options: LaunchOptions): Promise<Launch> {
  const { paths, env = process.env, standInKey } = options;
  const adapter = adapterOf(profile, options.adapters);
  const cwd = existingFolder(options.cwd ?? ".");
  const proxy = chooseProxy(profile, options.proxy);
  const variables = {
    ...proxyVariables(proxy, profile.env ?? {}),
    ...profile.env,
    FLEET_MODEL_NAME: profile.name,
    FLEET_MODEL_TOOL: adapter.name,
  };
  const args = [...(profile.args ?? []), ...(options.args ?? [])];
  const hasKey = profile.apiKey || profile.apiKeyEnv || profile.apiKeyCommand;
  const privateFolder = newPrivateFolder(paths);
  const recipe = adapter.launch.recipe({
    home: env.HOME || homedir(),
    env,
    model: profile.model || undefined,
    key: hasKey && standInKey ? standInKey : await resolveKey(profile, env),
    baseUrl: profile.apiBaseUrl || undefined,
    proxy,
    yolo: options.yolo ?? profile.yolo ?? false,
    variables,
    args,
    privateFolder,
    readJson: (path) => readCommentedJson(resolve(cwd, path)),
  });
  const given = Object.entries(recipe.set ?? {}).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const set = { ...Object.fromEntries(given), ...variables };
  const unset = (recipe.unset ?? []).filter((name) => name in env && !(name in set));
  const kept = Object.fromEntries(Object.entries(env).filter(([name]) => !unset.includes(name)));
  return {
    profile: profile.name,
    adapter,
    program: adapter.program,
    args: recipe.args,
    cwd,
    env: { ...kept, ...(options.cwd && { PWD: cwd }), ...set },
    set,
    unset,
    headless: adapter.launch.isHeadless(args),
    paths,
    privateFolder,
    files: recipe.files ?? {},
  };
}

/** Works out how to start an agent with no profile: as the user's own shell would. */
export function planPlainLaunch(adapter: Adapter & { program: string }, options: LaunchOptions): Launch {
  const { paths, env = process.env, args = [], yolo } = options;
  const cwd = existingFolder(options.cwd ?? ".");
  const flags = adapter.opening?.yoloFlags;
  if (yolo && !flags)
    throw new FleetError(`fleet doesn't know how to turn off the prompts of ${adapter.label}.`, {
      hint: "Give its own flag after `--`.",
      exitCode: 2,
    });
  const set = proxyVariables(chooseProxy({ name: adapter.name }, options.proxy), {});
  return {
    profile: adapter.name,
    adapter,
    program: adapter.program,
    args: yolo && flags && !hasFlag(args, ...flags) ? withOptions(args, flags.slice(0, 1)) : [...args],
    cwd,
    env: { ...env, ...(options.cwd && { PWD: cwd }), ...set },
    set,
    unset: [],
    headless: adapter.launch?.isHeadless(args) ?? false,
    paths,
    privateFolder: newPrivateFolder(paths),
    files: {},
  };
}
