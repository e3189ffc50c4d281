import { join } from "node:path";
import * as z from "zod";
import type { StatusSource } from "../../evidence.js";
import { folder } from "./hooks.js";

const OpenSessions = z.record(z.string().regex(/^[\w-]+$/), z.unknown()).catch({});

/** After `/clear`, no hook names the new session until its first prompt, but a lock file with the pid does. */
export const status: StatusSource = {
  folder,
  read({ pid, place }, files) {
    const ids = Object.keys(OpenSessions.parse(files.json(join(folder(place), "open-sessions-state.json"))));
    const held = ids.flatMap((id) => {
      const timestamp = files.changedAt(join(folder(place), "session-state", id, `inuse.${pid}.lock`));
      return timestamp === undefined ? [] : [{ session_id: id, timestamp }];
    });
    return held.sort((a, b) => a.timestamp - b.timestamp).at(-1);
  },
};
