import { existsSync, lstatSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { FleetError } from "@fleet/protocol";
import { makeFolder } from "./write-files.js";

// The limit on macOS; Linux allows four more.
const LONGEST_SOCKET_PATH = 103;

export interface FleetPaths {
  home: string;
  hooks: string;
  /** The hook script, which agents run. */
  launcher: string;
  inbox: string;
  journal: string;
  sessions: string;
  backups: string;
  locks: string;
  config: string;
  models: string;
  notify: string;
  hosts: string;
  web: string;
  queue: string;
  /** What the user has typed in the dashboard. */
  drafts: string;
  prices: string;
  /** What has been read of the agents' transcripts. It is safe to delete. */
  historyCache: string;
  log: string;
  /** Lets the hook script see that an observer runs without starting a process. */
  observerPid: string;
  reportSocket: string;
  controlSocket: string;
  pluginSocket: string;
  /** Tells plugins where their socket is, and the key that every order must carry. */
  pluginKey: string;
}

// Under /tmp and not $TMPDIR, because an agent and the observer may have different environments.
function socketPath(home: string, name: string): string {
  const path = join(home, name);
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH) return path;
  const digest = process.getBuiltinModule("node:crypto").createHash("sha256").update(home).digest("hex");
  return `/tmp/fleet-${process.getuid?.()}-${digest.slice(0, 24)}/${name}`;
}

export function pathsAt(folder: string): FleetPaths {
  const home = resolve(folder);
  return {
    home,
    hooks: join(home, "hooks"),
    launcher: join(home, "hooks", "hook"),
    inbox: join(home, "inbox"),
    journal: join(home, "journal"),
    sessions: join(home, "sessions"),
    backups: join(home, "backups"),
    locks: join(home, "locks"),
    config: join(home, "config.json"),
    models: join(home, "models.json"),
    notify: join(home, "notify.json"),
    hosts: join(home, "hosts.json"),
    web: join(home, "web.json"),
    queue: join(home, "queue.json"),
    drafts: join(home, "drafts.json"),
    prices: join(home, "prices.json"),
    historyCache: join(home, "cache", "history"),
    log: join(home, "observer.log"),
    observerPid: join(home, "observer.pid"),
    reportSocket: socketPath(home, "fleet.sock"),
    controlSocket: socketPath(home, "control.sock"),
    pluginSocket: socketPath(home, "plugin.sock"),
    pluginKey: join(home, "plugin.json"),
  };
}

/** Where fleet's files are: under `$FLEET_HOME`, by default `~/.config/claude-code-fleet`. */
export const fleetPaths = (env: NodeJS.ProcessEnv = process.env): FleetPaths =>
  pathsAt(env.FLEET_HOME || join(env.HOME || homedir(), ".config", "claude-code-fleet"));

export function ensureHome(paths: FleetPaths): void {
  try {
    for (const folder of [paths.home, paths.inbox, paths.journal, paths.sessions]) makeFolder(folder);
    // Many people keep ~/.config in git, and this folder holds prompts and keys.
    const ignore = join(paths.home, ".gitignore");
    if (!existsSync(ignore)) writeFileSync(ignore, "*\n", { mode: 0o600 });
  } catch (cause) {
    throw new FleetError(`fleet can't write to ${paths.home} (${(cause as NodeJS.ErrnoException).code}).`, {
      hint: "Make that folder writable, or set FLEET_HOME to one that is.",
      cause,
    });
  }
}

/** Anyone can make a folder under /tmp, so a socket there counts only if the folder is this user's alone. */
export function checkSocketFolder(paths: FleetPaths, socket: string): void {
  const folder = dirname(socket);
  const stats = folder === paths.home ? undefined : lstatSync(folder, { throwIfNoEntry: false });
  if (!stats || (stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0)) return;
  throw new FleetError(`${folder} is not private to you, so fleet won't use a socket there.`, {
    hint: "Remove it, or set FLEET_HOME to a shorter path.",
  });
}
