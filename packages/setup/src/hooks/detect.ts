import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import type { HookEvent, Place } from "@fleet/adapters";
import { copiesOnPath, unlessUnavailable } from "@fleet/system";
import type { Agent, SettingsAgent } from "./site.js";

// Long enough for an agent that unpacks itself on its first run.
const VERSION_DEADLINE_MS = 8000;
const LONGEST_ANSWER = 4096;

export interface Program {
  path: string;
  version: string | null;
}

const compareVersions = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

export const programsOf = ({ program }: Agent, { env }: Place): string[] => (program ? copiesOnPath(program, env) : []);

export function isFound(agent: Agent, place: Place): boolean {
  return programsOf(agent, place).length > 0 || (agent.folder !== undefined && existsSync(agent.folder(place)));
}

function askVersion(path: string, { env }: Place): Promise<string | null> {
  return new Promise((resolve) => {
    // In a group of its own, so that the deadline also ends what a wrapper script has started.
    const child = spawn(path, ["--version"], { env, cwd: "/", detached: true, stdio: ["ignore", "pipe", "ignore"] });
    let answer = "";
    const finish = (succeeded: boolean): void => {
      clearTimeout(deadline);
      child.stdout.destroy();
      resolve((succeeded && /\d+\.\d+\.\d+/.exec(answer)?.[0]) || null);
    };
    const deadline = setTimeout(() => {
      unlessUnavailable(() => child.pid && process.kill(-child.pid, "SIGKILL"));
      finish(child.exitCode === 0);
    }, VERSION_DEADLINE_MS);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      answer = (answer + text).slice(0, LONGEST_ANSWER);
    });
    child.on("error", () => finish(false)).on("close", (code) => finish(code === 0));
  });
}

export const askPrograms = (agent: Agent, place: Place): Promise<Program[]> =>
  Promise.all(programsOf(agent, place).map(async (path) => ({ path, version: await askVersion(path, place) })));

/** Copies of an agent share one settings file, so it has to suit the oldest. */
export const oldestVersion = (programs: readonly Program[]): string | null =>
  programs.flatMap(({ version }) => version ?? []).sort(compareVersions)[0] ?? null;

export const accepts = (version: string | null, { since }: Pick<HookEvent, "since">): boolean =>
  since === undefined || (version !== null && compareVersions(version, since) >= 0);

/** Why some events are left out, if any are. */
export function versionNotes(
  agent: SettingsAgent,
  version: string | null,
  programs: Program[],
  missing: string[],
): string[] {
  const leftOut = agent.hooks.events.filter((event) => !accepts(version, event) && missing.includes(event.name));
  if (leftOut.length === 0) return [];
  const events = leftOut.map(({ name }) => name).join(", ");
  const oldest = programs.find((program) => program.version === version);
  const isShared = programs.some((program) => program.version !== version);
  if (version === null) {
    return [
      `Left out, as the version is unknown: ${events}. Install again once \`${agent.program} --version\` answers.`,
    ];
  }
  const who = oldest && isShared ? `${oldest.path} shares this file, and its version ${version}` : `version ${version}`;
  return [`Left out, as ${who} may not know them: ${events}. Install again after an upgrade.`];
}
