import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { type Connection, connectToObserver } from "@fleet/observer-core/client";
import { FleetError } from "@fleet/protocol";
import { sessionTable } from "@fleet/tui/internal/text";
import { printLines } from "../../shared/output.js";
import { atHome } from "./at-home.js";
import { demoPaths } from "./home.js";

interface DemoObserver {
  connect(): Promise<Connection>;
  /** Resolves once the observer and its home have gone. */
  stop(): Promise<unknown>;
}

async function startDemoObserver(): Promise<DemoObserver> {
  // Without the user's variables it can't reach their desktop or their tmux.
  const env = { TMPDIR: process.env.TMPDIR, PATH: "/usr/bin:/bin" };
  const program = fileURLToPath(new URL("demo-observer.js", import.meta.url));
  const child = spawn(process.execPath, [program], { env, detached: true });
  const ended = once(child, "close");
  const complaint = text(child.stderr);
  const ready = await Promise.race([once(createInterface(child.stdout), "line"), ended.then(() => undefined)]);
  if (!ready) {
    throw new FleetError(`The demo didn't start: ${(await complaint).replace(/^fleet: /, "").trim()}`, {
      hint: "It needs a temporary folder. Set TMPDIR to one that you can write to.",
    });
  }
  const home: string = JSON.parse(ready[0]);
  return {
    async connect() {
      const connection = await connectToObserver(demoPaths(home));
      if (connection) return atHome(connection, home);
      throw new FleetError("The demo's observer has gone.", { hint: "Run `fleet demo` again." });
    },
    stop() {
      child.stdin.destroy();
      return ended;
    },
  };
}

async function printTable({ connect }: DemoObserver): Promise<void> {
  const connection = await connect();
  const sessions = await connection.call("list", {}).finally(connection.close);
  process.stderr.write("This is a demo: the sessions are recordings. In a terminal, it opens the dashboard.\n");
  printLines(sessionTable(sessions, Date.now(), process.stdout.columns || undefined));
}

async function showDashboard({ connect }: DemoObserver): Promise<void> {
  const { runDashboard } = await import("@fleet/tui");
  await runDashboard({ connect, isDemo: true });
}

/** Shows the recorded sessions until the user quits, and leaves nothing behind. */
export async function runDemo(): Promise<void> {
  const hasTerminal = process.stdout.isTTY && process.stdin.isTTY && process.env.TERM !== "dumb";
  const observer = await startDemoObserver();
  await (hasTerminal ? showDashboard : printTable)(observer).finally(observer.stop);
}
