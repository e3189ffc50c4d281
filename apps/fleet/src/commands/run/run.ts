import { describeLaunch, exitCodeOf, findChoice, MASK, planChoice, startLaunch } from "@fleet/profiles";
import { printable } from "@fleet/protocol";
import { allAdapters, paths } from "../../shared/context.js";
import { pickProfile, usageError } from "../../shared/pick-profile.js";
import type { RunFlags } from "../../shared/run-flags.js";
import { offerHooks } from "./offer-hooks.js";

const CANCELLED = 130;

function checkFlags({ profile, model, proxy, cwd }: RunFlags): void {
  if (profile !== undefined && model !== undefined && profile !== model) {
    throw usageError(
      `Both "${profile}" and --model "${model}" name a profile.`,
      "Give one. An option for the agent goes after `--`.",
    );
  }
  if (proxy && !proxy.includes(":")) {
    throw usageError(`--proxy takes HOST:PORT or a URL, not "${proxy}".`, "A profile's name goes before --proxy.");
  }
  if (cwd === "") throw usageError("--cwd is empty.", "Give it a folder, or leave it out.");
}

export async function runProfile(flags: RunFlags, args: string[]): Promise<void> {
  checkFlags(flags);
  const { cwd, yolo, dryRun } = flags;
  const name = flags.profile ?? flags.model;
  const profile = name === undefined ? await pickProfile() : undefined;
  const choice = name === undefined ? profile && { profile } : findChoice(paths, allAdapters(), name);
  if (!choice) {
    process.exitCode = CANCELLED;
    return;
  }
  const proxy = flags.proxy === "" || flags.proxy;
  const launch = await planChoice(choice, {
    paths,
    adapters: allAdapters(),
    args,
    cwd,
    proxy,
    yolo,
    standInKey: dryRun ? MASK : "",
  });
  if (dryRun) return console.log(printable(describeLaunch(launch).join("\n")));
  await offerHooks(launch);
  // After a picker Node goes on reading the terminal, and would take keys that are meant for the agent.
  if (name === undefined) process.stdin.destroy();
  process.exitCode = exitCodeOf(await startLaunch(launch).ended);
}
