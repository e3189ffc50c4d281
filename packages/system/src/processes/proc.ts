import { readFileSync, readlinkSync } from "node:fs";
import { listFolder, unlessUnavailable } from "../files.js";
import type { ProcessInfo, ProcessSource } from "./inspector.js";

const MS_PER_TICK = 10;

const textOf = (name: string): string | undefined => unlessUnavailable(() => readFileSync(`/proc/${name}`, "utf8"));
const targetOf = (name: string): string | undefined => unlessUnavailable(() => readlinkSync(`/proc/${name}`));

let bootId: string | undefined;

function readOne(pid: number, bootedAt: number): ProcessInfo[] {
  const stat = textOf(`${pid}/stat`);
  // The command's name comes first, in brackets, and may itself hold spaces and brackets.
  const fields = stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (!fields || fields[0] === "Z" || fields[0] === "X") return [];
  bootId ??= textOf("sys/kernel/random/boot_id")?.slice(0, 8) ?? "";
  const [state, parent, group, , terminal, foregroundGroup] = fields;
  const startTicks = fields[19];
  return [
    {
      pid,
      start: `${bootId}.${startTicks}`,
      startTicks,
      startedAt: bootedAt + Number(startTicks) * MS_PER_TICK,
      parent: Number(parent),
      argv: textOf(`${pid}/cmdline`)?.split("\0").filter(Boolean) ?? [],
      hasTerminal: terminal !== "0",
      isStopped: state === "T",
      isForeground: group === foregroundGroup && state !== "T",
    },
  ];
}

/** Linux's /proc. */
export const procSource: ProcessSource = {
  scanLifetime: 900,
  list: () =>
    listFolder("/proc")
      .map(Number)
      .filter((pid) => pid > 0),
  read(pids) {
    const bootedAt = Date.now() - Number.parseFloat(textOf("uptime") ?? "0") * 1000;
    return pids.flatMap((pid) => readOne(pid, bootedAt));
  },
  childrenOf: (pid) =>
    listFolder(`/proc/${pid}/task`).flatMap(
      (thread) => textOf(`${pid}/task/${thread}/children`)?.match(/\d+/g)?.map(Number) ?? [],
    ),
  environment: (pid) => textOf(`${pid}/environ`)?.split("\0") ?? [],
  folderOf: (pid) => targetOf(`${pid}/cwd`),
  openFiles: (pid) => listFolder(`/proc/${pid}/fd`).flatMap((fd) => targetOf(`${pid}/fd/${fd}`) ?? []),
  terminalOf: (pid) => targetOf(`${pid}/fd/0`),
};
