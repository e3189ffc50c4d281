#!/usr/bin/env node
// Agents and status bars wait for this file, so it only chooses which other built file to load.
import { canDraw } from "../shared/can-draw.js";

const args = process.argv.slice(2);

// The other built files need this function, which came with Node 20.16 and 22.3.
if (typeof process.getBuiltinModule !== "function") {
  // An agent may refuse a call whose hook fails.
  if (args[0] === "hook") process.stdin.isTTY || process.stdin.resume();
  else {
    console.error(`fleet: this is Node ${process.versions.node}. Install Node 20.19, 22.12 or later.`);
    process.exitCode = 1;
  }
} else if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
  const { hook } = await import("./hook.js");
  await hook(args.slice(1));
} else {
  // A reader that has seen enough, such as `head`, is no error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit(0);
  });
  const mayBeQuick = ["status", "ls", "last"].includes(args[0] ?? "");
  const isOfPast = ["history", "usage"].includes(args[0] ?? "");
  const isDone = mayBeQuick
    ? await (await import("./quick.js")).runQuickly(args)
    : isOfPast && (await (await import("./past.js")).runPast(args));
  const ownWords = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const isStart = ["new", "resume"].includes(args[0] ?? "") && !ownWords.includes("--help") && !ownWords.includes("-h");
  if (args.length === 0 && canDraw()) await (await import("./dashboard.js")).showDashboard();
  else if (isStart) await (await import("./start.js")).runStart(args);
  else if (!isDone) await (await import("./cli.js")).main(args);
}
