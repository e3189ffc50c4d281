import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Adapter, Place, StatusSource } from "@fleet/adapters";
import { changedAt, listFolder, usesProc, type Watch, watchPath } from "@fleet/system";
import { adapterOf, type EvidenceContext, liveSessions, type Source } from "./context.js";
import { readProcessStatus } from "./sightings.js";

const TICKS_PER_COMPARISON = 3;

interface Folder {
  path: string;
  adapter: Adapter;
  source: StatusSource;
  place: Place;
  watch?: Watch;
  isWatched: boolean;
  times?: Map<string, number | undefined>;
  /** The processes to look at in the next pass. */
  due: Set<number> | "all";
}

/** Watches the folders in which agents keep their processes' status: one watch for a folder, however many sessions. */
export function statusFolders(context: EvidenceContext): Source {
  const folders = new Map<string, Folder>();
  const placed = new WeakSet<object>();
  const placeWith = (env: Record<string, string>): Place => ({ home: context.place.home, env });

  function onChange(folder: Folder, name: string | null): void {
    const pid = name === null ? undefined : folder.source.pidOf?.(name);
    if (name === null || !folder.source.pidOf) folder.due = "all";
    else if (pid === undefined) return;
    else if (folder.due !== "all") folder.due.add(pid);
    context.wake?.(50);
  }

  function add(adapter: Adapter | undefined, place: Place): void {
    const source = adapter?.evidence?.status;
    const path = source?.folder(place);
    if (!adapter || !source || !path || folders.has(path)) return;
    const folder: Folder = { path, adapter, source, place, isWatched: false, due: "all" };
    if (context.wake) folder.watch = watchPath(path, (name) => onChange(folder, name));
    folders.set(path, folder);
  }

  /** A second account has a folder of its own, which only its processes' variables name. */
  function addFolders(): void {
    const place = (adapter: Adapter | undefined, env: Record<string, string>): void => {
      add(adapter, placeWith(env));
      placed.add(env);
    };
    for (const session of liveSessions(context))
      if (!placed.has(session.env)) place(adapterOf(context, session), session.env);
    for (const { adapter, env } of context.table.scan().agents()) if (!placed.has(env)) place(adapter, env);
  }

  function pidsIn({ path, adapter, source }: Folder): number[] {
    if (source.pidOf) return listFolder(path).flatMap((name) => source.pidOf?.(name) ?? []);
    // Not only live ones: the old session may end before its successor shows.
    const own = [...context.store.records.values()].filter(
      ({ tool, hooked, env }) => tool === adapter.name && hooked && source.folder(placeWith(env)) === path,
    );
    return [...new Set(own.flatMap(({ process }) => process?.pid ?? []))];
  }

  /** macOS may drop a watch's events when another watch is added, so there the files' times are compared too. */
  function noteMissedChanges(folder: Folder): void {
    const earlier = folder.times;
    folder.times = new Map(listFolder(folder.path).map((name) => [name, changedAt(join(folder.path, name))]));
    for (const [name, time] of folder.times) if (earlier && earlier.get(name) !== time) onChange(folder, name);
  }

  function visit(folder: Folder, tick: number | undefined): void {
    if (tick !== undefined && folder.watch) {
      // Read all of a folder that has just appeared, since its changes were missed. Poll one that can't be watched.
      const wasWatched = folder.isWatched;
      folder.isWatched = folder.watch.renew();
      if (folder.isWatched ? !wasWatched : existsSync(folder.path)) folder.due = "all";
      if (!usesProc && tick % TICKS_PER_COMPARISON === 0) noteMissedChanges(folder);
    }
    if (folder.due === "all") folder.due = new Set(pidsIn(folder));
    const { due } = folder;
    context.processes.readAll(due);
    for (const pid of [...due]) {
      const delay = readProcessStatus(context, folder.adapter, folder.place, pid);
      if (delay === undefined) due.delete(pid);
      else context.wake?.(delay);
    }
  }

  for (const adapter of context.adapters) add(adapter, context.place);
  return {
    name: "status files",
    check(tick) {
      if (tick !== undefined) addFolders();
      for (const folder of folders.values()) visit(folder, tick);
    },
    close() {
      for (const { watch } of folders.values()) watch?.close();
    },
  };
}
