import { FleetError } from "@fleet/protocol";
import { canDraw } from "../../shared/can-draw.js";
import type { Command } from "../../shared/command.js";
import type { RunFlags } from "../../shared/run-flags.js";
import { launchProfile, withRunFlags } from "../run/index.js";

export async function openDashboard(): Promise<void> {
  if (!canDraw()) return (await import("../ls/run.js")).listSessions({});
  await (await import("../../entries/dashboard.js")).showDashboard();
}

function start(flags: RunFlags): Promise<void> {
  if (flags.model !== undefined) return launchProfile(flags);
  const isLaunch = [flags.cwd, flags.proxy, flags.yolo, flags.dryRun].some((flag) => flag !== undefined);
  if (!isLaunch && !process.argv.includes("--")) return openDashboard();
  throw new FleetError("Without --model, `fleet start` opens the dashboard, which takes no options.", {
    hint: "To launch an agent, use `fleet run`.",
    exitCode: 2,
  });
}

export const dashboard: Command = (parser) =>
  parser
    .command("$0", "Open the dashboard", {}, openDashboard)
    .command("start", "Open the dashboard, or with --model launch a profile", withRunFlags, start);
