// A pid means something only in its own pid namespace. A container may share fleet's folder and have other pids.

import { existsSync, readFileSync, readlinkSync } from "node:fs";
import type { ProcessId } from "@fleet/protocol";
import { unlessUnavailable } from "../files.js";

export const usesProc: boolean = process.env.FLEET_PROCESS_SOURCE !== "ps" && existsSync("/proc/self/stat");

export const procText = (name: string): string | undefined =>
  usesProc ? unlessUnavailable(() => readFileSync(`/proc/${name}`, "utf8")) : undefined;
export const procTarget = (name: string): string | undefined =>
  usesProc ? unlessUnavailable(() => readlinkSync(`/proc/${name}`)) : undefined;

/** The fields of a process's `stat` from its state on. The name before them may itself hold spaces and brackets. */
export function statFields(pid: number): string[] | undefined {
  const stat = procText(`${pid}/stat`);
  return stat?.slice(stat.lastIndexOf(")") + 2).split(" ");
}

let boot: string | undefined;
export const bootId = (): string => (boot ??= procText("sys/kernel/random/boot_id")?.slice(0, 8) ?? "");

let space: string | undefined;
/** Names this namespace by when its first process started, which the hook script can read too. Empty without /proc. */
export const ownSpace = (): string => (space ??= statFields(1)?.[19] ?? "");

/** Whether two names of namespaces are known to differ. A system other than Linux has none of its own. */
export const areApart = (other: string | undefined, own: string): boolean =>
  Boolean(other) && other !== own && (own !== "" || process.platform !== "linux");

export const isOtherSpace = (other: string | undefined): boolean => areApart(other, ownSpace());

/** Whether a process may still run, in a namespace that can't be seen from here. A reboot ends those too. */
export const isElsewhere = ({ space, start }: ProcessId): boolean =>
  isOtherSpace(space) && (!usesProc || start.startsWith(`${bootId()}.`));

/** Whether a process that is visible here runs in a container, where it has another pid. */
export const isContained = (pid: number): boolean =>
  areApart(procTarget(`${pid}/ns/pid`), procTarget("self/ns/pid") ?? "");
