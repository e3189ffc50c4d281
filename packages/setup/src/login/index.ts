// Starting the observer at login. Both systems take the file up at the next login, so nothing that runs is disturbed.

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Place } from "@fleet/adapters";
import { FleetError, oneLine } from "@fleet/protocol";
import { type FleetPaths, replaceFile } from "@fleet/system";
import { type LoginFile, launchdAgent, systemdUnit, UNIT } from "./units.js";

const usesSystemd = (): boolean => process.platform !== "darwin";

async function systemctl(verb: string): Promise<void> {
  await promisify(execFile)("systemctl", ["--user", verb, UNIT], { timeout: 20_000 }).catch(
    (cause: Error & { stderr?: string }) => {
      throw new FleetError(`systemd can't ${verb} the unit: ${oneLine(cause.stderr || "there is no systemctl")}`, {
        hint: "Where systemd has no user session, put `fleet observer start` in your shell's login file.",
        cause,
      });
    },
  );
}

/** Only the PATH goes along, by which the observer finds tmux, git and the agents. Other variables may hold keys. */
export const loginFile = (paths: FleetPaths, place: Place, command: readonly string[]): LoginFile =>
  (usesSystemd() ? systemdUnit : launchdAgent)(place, {
    command,
    env: { FLEET_HOME: paths.home, PATH: place.env.PATH ?? "" },
  });

export async function enableAtLogin({ path, text }: LoginFile): Promise<void> {
  const isNew = !existsSync(path);
  mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, text, { mode: 0o644 });
  try {
    if (usesSystemd()) await systemctl("enable");
  } catch (error) {
    if (isNew) rmSync(path);
    throw error;
  }
}

/** systemctl enables a unit even where no systemd runs, as in a container. A running one has this socket. */
export const lacksSystemd = ({ env }: Place): boolean =>
  usesSystemd() && !existsSync(join(env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}`, "systemd/private"));

/** False if it wasn't enabled. */
export async function disableAtLogin({ path }: LoginFile): Promise<boolean> {
  if (!existsSync(path)) return false;
  // Without its file the unit can't start, whether or not systemd answers.
  if (usesSystemd()) await Promise.allSettled([systemctl("disable")]);
  rmSync(path, { force: true });
  return true;
}
