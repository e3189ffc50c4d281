import { accessSync, constants, cpSync, existsSync } from "node:fs";
import { release } from "node:os";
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

/** Puts the hook script and the clients in fleet's home, so that hooks outlive the folder that fleet was run from. */
export function installRuntime(paths: FleetPaths, { adapters, bundles, node = process.execPath }: Runtime): void {
  ensureHome(paths);
  installClients(paths, { adapters, bundles });
  // node-notifier brings its own programs for macOS and WSL.
  const needsVendor = process.platform === "darwin" || /microsoft/i.test(release());
  const vendor = join(paths.hooks, "vendor");
  if (needsVendor && !existsSync(vendor)) cpSync(join(bundles, "vendor"), vendor, { recursive: true });
  replace(paths.launcher, hookScript(adapters, node), 0o700);
}
