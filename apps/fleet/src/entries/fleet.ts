#!/usr/bin/env node
// Agents and status bars wait for this file, so it only chooses which other built file to load.
const args = process.argv.slice(2);

if (args[0] === "hook" && !args.includes("--help") && !args.includes("-h")) {
  const { hook } = await import("./hook.js");
  await hook(args.slice(1));
} else {
  // A reader that has seen enough, such as `head`, is no error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit(0);
  });
  const mayBeQuick = ["status", "ls", "last"].includes(args[0] ?? "");
  const isDone = mayBeQuick && (await (await import("./quick.js")).runQuickly(args));
  if (!isDone) await (await import("./cli.js")).main(args);
}

export {};
