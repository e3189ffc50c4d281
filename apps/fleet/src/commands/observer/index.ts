import type { Command } from "../../shared/command.js";
import { openDashboard } from "../dashboard/index.js";

const load = () => import("./run.js");

export const observer: Command = (parser) =>
  parser.command(
    "observer",
    "Control the background observer; alone, open the dashboard",
    (command) =>
      command
        .command("start", "Start it, and return once it is ready", {}, async () => (await load()).start())
        .command("stop", "Stop it; events wait for the next one", {}, async () => (await load()).stop())
        .command(
          "status",
          "Say whether it runs",
          { json: { type: "boolean", describe: "Print JSON" } },
          async (options) => (await load()).status(options),
        )
        .command(
          "enable",
          "Start it at each login, through systemd or launchd",
          {
            yes: { type: "boolean", alias: "y", describe: "Don't ask" },
            "dry-run": { type: "boolean", describe: "Only show the file" },
          },
          async (options) => (await import("./login.js")).enable(options),
        )
        .command("disable", "No longer start it at login", {}, async () => (await import("./login.js")).disable())
        .command("link", false, {}, async () => (await import("../host/run.js")).serveLink())
        .command("run", "Run it in the foreground", {}, async () => (await load()).run()),
    openDashboard,
  );
