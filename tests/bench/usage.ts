import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

// Linux only: the figures come from /proc.

const nanosecondsOnCpu = (pid: number) =>
  readdirSync(`/proc/${pid}/task`)
    .map((thread) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"), 10))
    .reduce((sum, time) => sum + time, 0);

const megabytes = (field: string) => (pid: number) =>
  Number.parseInt(readFileSync(`/proc/${pid}/status`, "utf8").split(`${field}:`)[1], 10) / 1024;

export const residentMegabytes = megabytes("VmRSS");
export const peakMegabytes = megabytes("VmHWM");

/** The share of one core that a process uses over a stretch of time, all its threads counted. */
export async function cpuPercent(pid: number, seconds: number) {
  const [before, startedAt] = [nanosecondsOnCpu(pid), performance.now()];
  await pause(seconds * 1000);
  return (nanosecondsOnCpu(pid) - before) / (performance.now() - startedAt) / 10_000;
}

/** The same with the children that it has started and reaped, which are counted in hundredths of a second. */
export async function cpuPercentWithChildren(pid: number, seconds: number) {
  const ofChildren = () => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return Number(fields[13]) + Number(fields[14]);
  };
  const before = ofChildren();
  return (await cpuPercent(pid, seconds)) + (ofChildren() - before) / seconds;
}
