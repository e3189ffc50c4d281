import { spawnSync } from "node:child_process";
import type { ProcessInfo, ProcessSource } from "./inspector.js";

const ENV = { PATH: "/bin:/usr/bin:/usr/sbin", LC_ALL: "C", TZ: "UTC" };
const ROW = /^ *(\d+) +(\d+) +([^Z ]\S*) +(\S+) +(\w+ +\w+ +\d+ +[\d:]+ +\d+) +(.*)$/gm;

const ask = (program: string, ...args: string[]): string =>
  spawnSync(program, args, { encoding: "utf8", timeout: 3000, env: ENV }).stdout ?? "";

const fromLsof = (pid: number, ...filter: string[]): string[] =>
  ask("lsof", "-a", ...filter, "-Fn", "-p", String(pid)).match(/(?<=^n)\/.*$/gm) ?? [];

function read(pids: readonly number[]): ProcessInfo[] {
  const table = ask("ps", "-ww", "-o", "pid=,ppid=,stat=,tty=,lstart=,command=", "-p", pids.join(","));
  return [...table.matchAll(ROW)].map(([, pid, parent, state = "", tty = "?", started, command = ""]) => {
    const startedAt = Date.parse(`${started} UTC`);
    return {
      pid: Number(pid),
      start: String(startedAt),
      startedAt,
      parent: Number(parent),
      argv: command.split(" "),
      hasTerminal: !tty.startsWith("?"),
      isStopped: state.startsWith("T"),
      isForeground: state.includes("+") && !state.startsWith("T"),
    };
  });
}

/** `ps` and `lsof`, for systems without /proc, such as macOS. */
export const psSource: ProcessSource = {
  scanLifetime: 5000,
  list: () => ask("ps", "-x", "-o", "pid=").match(/\d+/g)?.map(Number) ?? [],
  read,
  childrenOf: (pid) => ask("pgrep", "-P", String(pid)).match(/\d+/g)?.map(Number) ?? [],
  environment: (pid) =>
    ask("ps", "-Eww", "-o", "command=", "-p", String(pid))
      .trimEnd()
      .split(/ (?=\w+=)/),
  folderOf: (pid) => fromLsof(pid, "-d", "cwd")[0],
  openFiles: (pid) => fromLsof(pid),
  terminalOf: (pid) => /\w.*?(?= *$)/m.exec(ask("ps", "-o", "tty=", "-p", String(pid)))?.[0].replace(/^/, "/dev/"),
};
