import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { unlessUnavailable } from "./files.js";

const isProgram = (path: string): boolean =>
  unlessUnavailable(() => accessSync(path, constants.X_OK) ?? statSync(path).isFile()) ?? false;

/** Every distinct copy on the PATH. Relative entries would run a program from whichever folder fleet is in. */
export function copiesOnPath(program: string, env: Readonly<Record<string, string | undefined>>): string[] {
  const folders = (env.PATH ?? "").split(delimiter).filter(isAbsolute);
  // WSL appends Windows' PATH. What npm has installed there, beside a .cmd, reads other settings.
  const isOfWindows = (path: string): boolean => Boolean(env.WSL_DISTRO_NAME) && existsSync(`${path}.cmd`);
  const places = isAbsolute(program) ? [program] : folders.map((folder) => join(folder, program));
  const paths = places.filter((path) => isProgram(path) && !isOfWindows(path));
  const targets = paths.map((path) => unlessUnavailable(() => realpathSync(path)));
  return paths.filter((_, index) => targets.indexOf(targets[index]) === index);
}
