import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatInboxFile } from "@fleet/journal";
import { connectToObserver } from "@fleet/observer-core/client";
import type { FleetPaths } from "@fleet/system";
import type { Recording } from "./recordings.js";

/** Puts the past on disk at once, backdated, and each later hook or row of a transcript when its time comes. */
export function replay(recordings: readonly Recording[], home: string, paths: FleetPaths): void {
  const start = Date.now();
  const atHome = (fields: object): string =>
    JSON.stringify(fields, (_, value: unknown) =>
      typeof value === "string" ? value.replaceAll("$HOME", () => home) : value,
    );
  const when = (at: number, write: () => void): unknown => (at > 0 ? setTimeout(write, at) : write());
  let slot = 0;
  for (const { tool, shared, hooks, rows } of recordings) {
    for (const [at, path, row] of rows) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      when(at, () => appendFileSync(join(home, path), `${atHome({ ...row, timestamp: new Date(start + at) })}\n`));
    }
    for (const [at, event, fields] of hooks) {
      const file = join(paths.inbox, String(slot++));
      // With no pid and no terminal's variables, there is nothing that could be signalled or focused.
      const header = { tool, event, ppid: null, pid: null, env: { HOME: home } };
      when(at, () => {
        writeFileSync(file, formatInboxFile(header, atHome({ ...shared, ...fields })), { mode: 0o600 });
        if (at <= 0) utimesSync(file, new Date(start + at), new Date(start + at));
      });
    }
  }
}

export async function markSeen(recordings: readonly Recording[], paths: FleetPaths): Promise<void> {
  const connection = await connectToObserver(paths);
  for (const { tool, shared } of recordings.filter(({ seen }) => seen)) {
    await connection?.call("mark", { session: `${tool}:${shared.session_id}`, as: "Seen" });
  }
  connection?.close();
}
