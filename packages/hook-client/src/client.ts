import { createRequire } from "node:module";
import { join } from "node:path";
import type { Adapter } from "@fleet/adapters";
import { type FleetPaths, ownSpace, pathsAt } from "@fleet/system";
import { collectAndAlert } from "./collect.js";
import { hold } from "./hold/index.js";
import { passedVariables } from "./hook-script.js";

/** The adapter in another client's bundle, if that is there and loads. */
function adapterOfClient(paths: FleetPaths, name: string): Adapter[] {
  try {
    return [createRequire(paths.launcher)(join(paths.hooks, "clients", `${name}.cjs`)).adapter ?? []].flat();
  } catch {
    return [];
  }
}

/** Also collects for other agents that ran this agent's hooks, as they may have no hooks to start their own client. */
async function collectForOtherAgents(paths: FleetPaths, adapter: Adapter, otherAgents: string[]): Promise<void> {
  let forOthers: Promise<void> | undefined;
  function onLeft(tool: string): void {
    if (tool !== adapter.name || forOthers) return;
    const others = otherAgents.filter((name) => name !== tool).flatMap((name) => adapterOfClient(paths, name));
    forOthers = collectAndAlert(paths, [adapter, ...others]);
  }
  await collectAndAlert(paths, [adapter], { onLeft });
  await forOthers;
}

async function holdAndPrint(
  paths: FleetPaths,
  adapter: Adapter,
  event: string | undefined,
  agent: number,
): Promise<void> {
  const variables = passedVariables([adapter]).flatMap((name) =>
    process.env[name] ? [[name, process.env[name]]] : [],
  );
  const header = {
    tool: adapter.name,
    event,
    ppid: agent || null,
    pid: process.pid,
    space: ownSpace(),
    env: Object.fromEntries(variables),
  };
  const output = await hold(paths, adapter, header, () => Promise.allSettled([collectAndAlert(paths, [adapter])]));
  if (output) await new Promise((resolve) => process.stdout.write(output, resolve));
}

/**
 * The entry point of an adapter's bundle: `client collect HOME GUEST...`, or `client hold HOME EVENT AGENT_PID`. It has
 * nobody to report a failure to.
 */
export function main(adapter: Adapter): void {
  const [, , task, home = "", ...rest] = process.argv;
  const [event, agent] = rest;
  const paths = pathsAt(home);
  process.chdir("/");
  const work =
    task === "hold" ? holdAndPrint(paths, adapter, event, Number(agent)) : collectForOtherAgents(paths, adapter, rest);
  work.finally(() => process.exit(0));
}
