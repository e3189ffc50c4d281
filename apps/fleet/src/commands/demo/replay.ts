import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatInboxFile } from "@fleet/journal";
import { connectToObserver } from "@fleet/observer-core/client";
import type { FleetPaths } from "@fleet/system";
import type { Recording } from "./recordings.js";

/** Puts the hooks of the past in the inbox at once, backdated, and each of the others when its time comes. */
export function replay(recordings: readonly Recording[], home: string, paths: FleetPaths): void {
  const start = Date.now();
  let slot = 0;
  for (const { tool, shared, hooks } of recordings) {
    for (const [at, event, fields] of hooks) {
      const file = join(paths.inbox, String(slot++));
      const input = JSON.stringify({ ...shared, ...fields }, (_, value: unknown) =>
        typeof value === "string" ? value.replaceAll("$HOME", () => home) : value,
      );
      // With no pid and no terminal's variables, there is nothing that could be signalled or focused.
      const header = { tool, event, ppid: null, pid: null, env: { HOME: home } };
      const write = (): void => writeFileSync(file, formatInboxFile(header, input), { mode: 0o600 });
      if (at > 0) setTimeout(write, at);
      else {
        write();
        utimesSync(file, new Date(start + at), new Date(start + at));
      }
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
