import { accessSync, constants, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Adapter } from "@fleet/adapters";
import {
  ensureHome,
  type FleetPaths,
  listFolder,
  makeFolder,
  readText,
  replaceFile,
  unlessUnavailable,
} from "@fleet/system";
import { isWsl, snoreToastIn } from "./alerts/notifiers.js";
import { hookScript } from "./hook-script.js";

export interface Runtime {
  adapters: readonly Adapter[];
  /** The folder that holds `clients/` and `vendor/`. */
  bundles: string;
  /** The Node that runs the clients. @default process.execPath */
  node?: string;
}

/** No adapter's name starts with an underscore, so this can't clash with an adapter's own bundle. */
const GENERIC_CLIENT = "_custom.cjs";

const isExecutable = (path: string): boolean =>
  unlessUnavailable(() => accessSync(path, constants.X_OK) ?? true) ?? false;

// By rename, because an agent may be running the file: a torn script exits 2, which blocks its tool call.
function replace(path: string, text: string, mode: number): void {
  if (readText(path) === text && (mode === 0o600 || isExecutable(path))) return;
  makeFolder(dirname(path));
  replaceFile(path, text, { mode });
}

/** An adapter without a bundle of its own gets a line that starts the generic one. */
function installClients(paths: FleetPaths, { adapters, bundles }: Runtime): void {
  const put = (client: string, text = ""): void => replace(join(paths.hooks, "clients", client), text, 0o600);
  const shipped = listFolder(join(bundles, "clients"));
  const unbundled = adapters.filter(({ name }) => !shipped.includes(`${name}.cjs`));
  for (const client of shipped) {
    if (client !== GENERIC_CLIENT || unbundled.length > 0) put(client, readText(join(bundles, "clients", client)));
  }
  for (const { name } of unbundled) put(`${name}.cjs`, `require("./${GENERIC_CLIENT}").run("${name}");\n`);
}

/** Only WSL needs a program of fleet's own. Release 0.1 left it without the right to run, beside others that are unused. */
function installNotifier(paths: FleetPaths, bundles: string): void {
  const [shipped, installed] = [snoreToastIn(bundles), snoreToastIn(paths.hooks)];
  if (isWsl() && isExecutable(installed) && readFileSync(installed).equals(readFileSync(shipped))) return;
  rmSync(join(paths.hooks, "vendor"), { recursive: true, force: true });
  if (!isWsl()) return;
  makeFolder(dirname(installed));
  writeFileSync(installed, readFileSync(shipped), { mode: 0o700 });
}

/** Puts the hook script and the clients in fleet's home, so that hooks outlive the folder that fleet was run from. */
export function installRuntime(paths: FleetPaths, { adapters, bundles, node = process.execPath }: Runtime): void {
  ensureHome(paths);
  installClients(paths, { adapters, bundles });
  installNotifier(paths, bundles);
  replace(paths.launcher, hookScript(adapters, node), 0o700);
}
