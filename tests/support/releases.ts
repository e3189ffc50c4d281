import { readdirSync, readFileSync } from "node:fs";
import { fleetOk } from "./observer.js";
import type { Scratch } from "./scratch.js";
import { KEYS, openTerminal } from "./terminal.js";

/** A home folder as a release left it, and what that release read from it. */
export interface Release {
  version: string;
  recordedAt: number;
  /** The agents' settings before fleet. */
  originals: Record<string, string>;
  files: Record<string, string>;
  /** The files that are no text, such as git's objects, in base64. */
  binaries?: Record<string, string>;
  readings: Awaited<ReturnType<typeof readAll>>;
  /** Release 0.1 has none. */
  laterReadings?: Awaited<ReturnType<typeof readLaterData>>;
}

export const RELEASES_FOLDER = new URL("../fixtures/releases/", import.meta.url);
/** Stands for the home folder's path. */
export const HOME = "{{home}}";

export const releases = (): Release[] =>
  readdirSync(RELEASES_FOLDER).map((name) => JSON.parse(readFileSync(new URL(name, RELEASES_FOLDER), "utf8")));

/** Runs a command that must succeed, and returns what it printed. */
type Fleet = (...args: string[]) => Promise<string>;

/** The kinds of data that every release stores, as the commands give them back. */
export async function readFirstReleaseData(fleet: Fleet) {
  const json = async (...args: string[]) => JSON.parse(await fleet(...args, "--json"));
  const sessions = await Promise.all((await json("ls", "--all")).map(({ id }) => json("show", id)));
  const [profiles, pools, config, hosts, adapters, notify, events] = await Promise.all([
    json("model", "list"),
    json("lb", "list"),
    json("config", "get"),
    json("host", "list"),
    json("adapter", "list"),
    fleet("notify"),
    fleet("events", "--since", "1d"),
  ]);
  return {
    sessions,
    events: events.match(/.+/g).map((line) => JSON.parse(line)),
    profiles,
    pools,
    config,
    hosts: hosts.map(({ name, destination, command }) => ({ name, destination, command })),
    adapter: adapters.find(({ name }) => name === "tiny"),
    notify: notify.match(/\b(on|off)\b/g),
  };
}

export const readAll = (scratch: Scratch) => readFirstReleaseData((...args) => fleetOk(scratch, args));

/** The kinds of data that came with release 0.2, as the commands give them back. It takes an observer. */
export async function readLaterData(scratch: Scratch) {
  const json = async (...args: string[]) => JSON.parse(await fleetOk(scratch, [...args, "--json"]));
  const [queue, worktrees, history, usage, nextTask] = await Promise.all([
    json("queue"),
    json("worktree", "list"),
    json("history"),
    json("usage", "--all", "--by", "model"),
    fleetOk(scratch, ["new", "--dry-run"]),
  ]);
  // A new task takes the profile of the last one.
  return { queue, worktrees, history, usage, lastProfile: /FLEET_MODEL_NAME=(\w+)/.exec(nextTask)?.[1] };
}

/** Opens the dashboard, and in it the reply editor of the session with this name. */
export async function openReplyEditor(scratch: Scratch, name: string) {
  const terminal = await openTerminal(scratch, [], { columns: 120, rows: 40 });
  await terminal.waitFor(name);
  terminal.press("/");
  await terminal.waitFor("Enter keep");
  terminal.press(name);
  await terminal.waitFor(new RegExp(`/ ?${name}`));
  terminal.press(KEYS.enter);
  await terminal.waitFor((screen) => !screen.includes("Enter keep"));
  terminal.press("r");
  await terminal.waitFor(`To ${name}:`);
  return terminal;
}

const SCHEMAS = {
  "config.json": "ConfigFile",
  "notify.json": "NotifyFile",
  "models.json": "ModelsFile",
  "hosts.json": "HostsFile",
  "web.json": "WebFile",
  "hooks/installed.json": "InstalledFiles",
  "adapters/added.json": "AddedAdapters",
  "journal/snapshot.json": "SnapshotFile",
  "journal/skipped.json": "SkippedFile",
  "journal/0": "JournalEntry",
  "sessions/": "SessionFile",
};

/** Each value in each release's files, with the name of its schema. */
export const storedValues = () =>
  releases().flatMap(({ files }) =>
    Object.entries(SCHEMAS).flatMap(([start, schema]) => {
      const found = Object.entries(files).filter(([file]) => file.includes(`claude-code-fleet/${start}`));
      if (found.length === 0) throw new Error(`A release's files lack ${start}`);
      return found.flatMap(([file, text]) =>
        (file.endsWith(".jsonl") ? text.match(/.+/g) : [text]).map((json) => ({
          file,
          schema,
          value: JSON.parse(json),
        })),
      );
    }),
  );
