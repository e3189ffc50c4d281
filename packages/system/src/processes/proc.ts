import { listFolder } from "../files.js";
import { bootId, procTarget, procText, statFields } from "./namespace.js";
import type { ProcessInfo, ProcessSource } from "./source.js";

const MS_PER_TICK = 10;

function readOne(pid: number, bootedAt: number): ProcessInfo[] {
  const fields = statFields(pid);
  if (!fields || fields[0] === "Z" || fields[0] === "X") return [];
  const [state, parent, group, , terminal, foregroundGroup] = fields;
  const startTicks = fields[19];
  return [
    {
      pid,
      start: `${bootId()}.${startTicks}`,
      startTicks,
      startedAt: bootedAt + Number(startTicks) * MS_PER_TICK,
      parent: Number(parent),
      argv: procText(`${pid}/cmdline`)?.split("\0").filter(Boolean) ?? [],
      leadsJob: Number(group) === pid,
      hasTerminal: terminal !== "0",
      isStopped: state === "T",
      isForeground: group === foregroundGroup && state !== "T",
    },
  ];
}

/** Linux's /proc. */
export const procSource: ProcessSource = {
  startPrecision: 2 * MS_PER_TICK,
  scanLifetime: () => 900,
  list: () =>
    listFolder("/proc")
      .map(Number)
      .filter((pid) => pid > 0),
  read(pids) {
    const bootedAt = Date.now() - Number.parseFloat(procText("uptime") ?? "0") * 1000;
    return pids.flatMap((pid) => readOne(pid, bootedAt));
  },
  isUnknown: () => false,
  childrenOf: (pid) =>
    listFolder(`/proc/${pid}/task`).flatMap(
      (thread) => procText(`${pid}/task/${thread}/children`)?.match(/\d+/g)?.map(Number) ?? [],
    ),
  environment: (pid) => procText(`${pid}/environ`)?.split("\0") ?? [],
  folderOf: (pid) => procTarget(`${pid}/cwd`),
  openFiles: (pid) => listFolder(`/proc/${pid}/fd`).flatMap((fd) => procTarget(`${pid}/fd/${fd}`) ?? []),
  terminalOf: (pid) => procTarget(`${pid}/fd/0`),
  failures: () => [],
};
