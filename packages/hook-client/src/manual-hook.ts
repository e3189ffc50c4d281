import { spawnSync } from "node:child_process";
import { connect } from "node:net";
import { basename } from "node:path";
import { finished } from "node:stream/promises";
import { isatty } from "node:tty";
import { isProgramStatus, type ProgramStatus } from "@fleet/protocol/internal";
import { type ProcessInfo, systemProcesses } from "@fleet/system";
import { reportProgram } from "./report-program.js";

/** Gives the path of the hook script, after installing it if need be. */
type FindScript = () => Promise<string>;

const SEND_DEADLINE_MS = 1000;
const SHELL = /^(sh|ash|bash|dash|fish|ksh|mksh|zsh)$/;
// The hook script makes a file name of it.
const TOOL_NAME = /^[a-z][a-z0-9-]*$/;

/** Whether this is a shell that runs a command or script. An interactive shell is not: its parent is the terminal. */
function isWrapper([program = "", ...args]: readonly string[]): boolean {
  if (basename(program) === "busybox") return isWrapper(args);
  return SHELL.test(basename(program)) && args.some((word) => !word.startsWith("-"));
}

function agentPid(pid = process.ppid): number {
  const info = systemProcesses.read(pid);
  return info && info.parent > 1 && isWrapper(info.argv) ? agentPid(info.parent) : pid;
}

async function runScript(tool: string, event: string, findScript: FindScript): Promise<void> {
  const script = await findScript();
  spawnSync("/bin/sh", [script, tool, event, String(agentPid())], { stdio: ["inherit", "inherit", "ignore"] });
}

/** The process that ran this command. A script counts, but a shell started only for this command is skipped. */
function callerOf(pid = process.ppid): ProcessInfo | undefined {
  const info = systemProcesses.read(pid);
  const isForThisCommand =
    info && isWrapper(info.argv) && info.argv[1] === "-c" && !/[;&\n]/.test(info.argv.slice(2).join(" "));
  return isForThisCommand ? callerOf(info.parent) : info;
}

async function reportStatus(word: ProgramStatus, findScript: FindScript): Promise<void> {
  const { FLEET_SOCK: socket } = process.env;
  // Under `fleet exec`, the status belongs to that command's session. Its socket keeps the statuses in order.
  if (socket && (await sendStatus(socket, word))) return;
  const caller = callerOf();
  if (caller)
    reportProgram(await findScript(), caller.pid, {
      word,
      session_id: `${caller.pid}-${caller.start}`,
      cwd: process.cwd(),
    });
}

const sendStatus = (path: string, word: ProgramStatus): Promise<boolean> =>
  new Promise((resolve) => {
    const socket = connect({ path, signal: AbortSignal.timeout(SEND_DEADLINE_MS) });
    socket
      .on("error", () => resolve(false))
      .on("close", () => resolve(true))
      .end(`${word}\n`)
      .resume();
  });

/** `fleet hook TOOL [EVENT]`. Even on failure it is silent and drains stdin, or some agents refuse the tool call. */
export async function runManualHook([tool = "", event = ""]: string[], findScript: FindScript): Promise<void> {
  // A status such as `working` takes no input, so leave the inherited stdin for the caller to read.
  if (isProgramStatus(tool)) return void (await Promise.allSettled([reportStatus(tool, findScript)]));
  if (isatty(0)) return;
  const drain = async (): Promise<void> => finished(process.stdin.resume(), { writable: false });
  if (TOOL_NAME.test(tool)) await Promise.allSettled([runScript(tool, event, findScript)]);
  await Promise.allSettled([drain()]);
}
