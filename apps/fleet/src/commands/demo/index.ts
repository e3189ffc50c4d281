import type { Command } from "../../shared/command.js";

export const demo: Command = (parser) =>
  parser.command("demo", "Look around the dashboard with recorded sessions", {}, async () => {
    const { runDemo } = await import("./run.js");
    await runDemo();
  });
