import type { Command } from "../../shared/command.js";

const load = () => import("./run.js");
const json = { type: "boolean", describe: "Print JSON" } as const;

export const web: Command = (parser) =>
  parser.command("web", "Serve the HTTP API and a page for your phone", (command) =>
    command
      .command(
        "start",
        "Start it, and print its link",
        (start) =>
          start
            .option("port", {
              type: "number",
              requiresArg: true,
              describe: "By default the last one, or 7337; 0 for any",
            })
            .option("host", {
              type: "string",
              requiresArg: true,
              describe: "The address to listen on; by default 127.0.0.1",
            })
            .option("name", {
              type: "string",
              array: true,
              describe: "Other names by which it is reached, such as a proxy's",
            })
            .option("rotate", { type: "boolean", describe: "Make a new device token, which shuts every device out" })
            .option("yes", { type: "boolean", alias: "y", describe: "Don't ask first" })
            .option("json", json),
        async (options) => (await load()).startWeb(options),
      )
      .command("stop", "Stop it", {}, async () => (await load()).stopWeb())
      .command(["status", "$0"], "Say whether it listens", { json }, async (options) =>
        (await load()).webStatus(options),
      ),
  );
