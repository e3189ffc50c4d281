import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import type { Alert } from "@fleet/protocol";
import { parseDuration } from "@fleet/protocol/internal";
import { unlessUnavailable } from "@fleet/system";
import { type Channel, sent, skipped } from "./channel.js";
import type { AlertConfig } from "./settings.js";

const COMPLAINT_LENGTH = 200;
/** Something that the command left running may keep its stderr open for good. */
const LAST_WORDS_MS = 200;

const running = new Set<() => void>();

/** Kills the running alert commands. Call it before exiting, since nothing enforces their timeout afterwards. */
export function endCommands(): void {
  for (const end of running) end();
}

async function runCommand(command: string, timeout: string, alert: Alert): Promise<void> {
  const cwd = existsSync(homedir()) ? homedir() : "/";
  // In a process group of its own, so that a whole pipeline can be ended.
  const child = spawn("/bin/sh", ["-c", command], { cwd, detached: true, stdio: ["pipe", "ignore", "pipe"] });
  let complaint = "";
  let wasEnded = false;
  const end = (): void => {
    wasEnded = true;
    unlessUnavailable(() => child.pid && process.kill(-child.pid, "SIGKILL"));
  };
  const timer = setTimeout(end, parseDuration(timeout));
  running.add(end);
  const closed = new Promise((resolve) => child.on("close", resolve));
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-COMPLAINT_LENGTH);
  });
  // A command that doesn't read its input closes the pipe, which is no failure.
  child.stdin.on("error", () => {}).end(`${JSON.stringify(alert)}\n`);
  const [code, signal] = await once(child, "exit").finally(() => {
    clearTimeout(timer);
    running.delete(end);
  });
  await Promise.race([closed, pause(LAST_WORDS_MS)]);
  child.stderr.destroy();
  if (code === 0) return;
  if (wasEnded) throw new Error(`alerts.command was ended after ${timeout}, the limit in alerts.commandTimeout.`);
  const ending = signal ? `died of ${signal}` : `exited with ${code}`;
  throw new Error(`alerts.command ${ending}${complaint.trim() ? `: ${complaint}` : "."}`);
}

/** The alert goes to stdin only, so none of an agent's words is ever part of a command line. */
export function commandChannel(config: AlertConfig): Channel {
  const isOn = (): boolean => config().command.trim() !== "";
  return {
    name: "command",
    isOn,
    async send(alert) {
      if (!isOn()) return skipped("alerts.command is not set");
      const { command, commandTimeout } = config();
      await runCommand(command, commandTimeout, alert);
      return sent();
    },
  };
}
