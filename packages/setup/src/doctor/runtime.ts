import { accessSync, constants, existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { Script } from "node:vm";
import { errorCode, readText, unlessUnavailable } from "@fleet/system";
import type { SetupContext } from "../hooks/site.js";
import { type Problem, REINSTALL } from "./finding.js";

// More than a file system keeps inline, so that the write needs a block of its own.
const PROBE_BYTES = 8192;

const isProgram = (path: string): boolean =>
  unlessUnavailable(() => accessSync(path, constants.X_OK) ?? statSync(path).isFile()) ?? false;

export function hookScriptProblem({ paths }: SetupContext): Problem | undefined {
  if (!existsSync(paths.home)) return { problem: `fleet's folder ${paths.home} is gone`, remedy: REINSTALL };
  if (!existsSync(paths.launcher)) return { problem: `the launcher ${paths.launcher} is gone`, remedy: REINSTALL };
  if (isProgram(paths.launcher)) return undefined;
  return {
    problem: `the launcher ${paths.launcher} is not executable`,
    remedy: `${REINSTALL} If that disk is mounted noexec, first set FLEET_HOME to a folder on another.`,
  };
}

/** The Node that the hook script names, and the one that it will run. */
export function hookScriptNode({ paths, place }: SetupContext): { named?: string; used?: string } {
  const named = / node='((?:[^']|'\\'')*)'/.exec(readText(paths.launcher) ?? "")?.[1]?.replaceAll(`'\\''`, "'");
  const folders = [...(place.env.PATH ?? "").split(delimiter).filter(isAbsolute), "/usr/bin", "/bin"];
  return { named, used: [named ?? "", ...folders.map((folder) => join(folder, "node"))].find(isProgram) };
}

export function nodeProblem(context: SetupContext): Problem | undefined {
  const { named, used } = hookScriptNode(context);
  if (named === undefined) return { problem: `the launcher ${context.paths.launcher} is damaged`, remedy: REINSTALL };
  if (used) return undefined;
  return { problem: `the Node that installed fleet, ${named}, is gone, and none is on the PATH`, remedy: REINSTALL };
}

export const clientFile = ({ paths }: SetupContext, tool: string): string =>
  join(paths.hooks, "clients", `${tool}.cjs`);

export function clientProblem(context: SetupContext, tool: string): Problem | undefined {
  const file = clientFile(context, tool);
  const source = readText(file);
  if (!source) return { problem: `the client ${file} is missing or empty`, remedy: REINSTALL };
  try {
    // Compiled, not run.
    new Script(source);
    return undefined;
  } catch {
    return { problem: `the client ${file} is damaged`, remedy: REINSTALL };
  }
}

function writeFault(folder: string): string | undefined {
  // Readers of these folders ignore this name. The collector would not, so the inbox gets only an access check.
  const probe = join(folder, `.doctor-${process.pid}`);
  try {
    if (folder.endsWith("/inbox")) accessSync(folder, constants.W_OK);
    else writeFileSync(probe, Buffer.alloc(PROBE_BYTES, 1), { mode: 0o600 });
    return undefined;
  } catch (error) {
    return errorCode(error);
  } finally {
    unlessUnavailable(() => rmSync(probe, { force: true }));
  }
}

/** Only a write shows a quota, a read-only mount and a full disk alike. */
export function diskProblem({ paths }: SetupContext): Problem | undefined {
  for (const folder of [paths.home, paths.inbox, paths.journal, paths.sessions, paths.locks].filter(existsSync)) {
    const code = writeFault(folder);
    if (code === undefined) continue;
    if (code === "ENOSPC" || code === "EDQUOT") {
      return {
        problem: `the disk that holds ${folder} is full`,
        remedy: "Free some space. Until then events are lost.",
      };
    }
    return {
      problem: `${folder} can't be written to (${code})`,
      remedy: "Make it writable, or set FLEET_HOME to a folder that is and run `fleet hooks install`.",
    };
  }
  return undefined;
}
