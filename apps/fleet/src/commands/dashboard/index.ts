import type { Connection } from "@fleet/observer-core/client";
import { FleetError } from "@fleet/protocol";
import type { Command } from "../../shared/command.js";
import type { RunFlags } from "../../shared/run-flags.js";
import { launchProfile, withRunFlags } from "../run/index.js";

export async function openDashboard(): Promise<void> {
  if (!process.stdout.isTTY || !process.stdin.isTTY || process.env.TERM === "dumb")
    return (await import("../ls/run.js")).listSessions({});
  const { connectOrStart } = await import("../../shared/observer.js");
  // The observer starts while the screens load. The dashboard reports it if that fails.
  let first: Promise<Connection> | undefined = connectOrStart();
  first.catch(() => {});
  function connect(): Promise<Connection> {
    const connection = first ?? connectOrStart();
    first = undefined;
    return connection;
  }
  const [{ runDashboard }, { setupActions }, { startActions }, { drafts, advances }] = await Promise.all([
    import("@fleet/tui"),
    import("./setup-actions.js"),
    import("./start-actions.js"),
    import("./user-files.js"),
  ]);
  await runDashboard({
    connect,
    drafts,
    advances,
    setup: setupActions,
    starts: startActions,
    history: async (...args) => (await import("../../shared/history.js")).readHistory(...args),
    demo: async () => (await import("../demo/run.js")).runDemo(),
    jump: async (...args) => (await import("../jump/run.js")).jumpFromDashboard(...args),
  });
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
