import { join } from "node:path";
import type { StatusSource } from "../../evidence.js";
import { folder } from "./hooks.js";

/**
 * `/clear` and `/new` fire no hook, but Codex locks a file for the new session. It opens the session's transcript only
 * at the first prompt, so a lock with no open transcript means a new session.
 */
export const status: StatusSource = {
  folder: (place) => join(folder(place), "thread-writer-locks"),
  read(_, files) {
    const opened = files.opened();
    const locks = opened.flatMap((path) => {
      const id = /\/thread-writer-locks\/([\w-]+)\.lock$/.exec(path)?.[1];
      return id ? [{ session_id: id, timestamp: files.changedAt(path) ?? 0 }] : [];
    });
    const newest = locks.sort((a, b) => a.timestamp - b.timestamp).at(-1);
    return newest && !opened.some((path) => path.endsWith(`${newest.session_id}.jsonl`)) ? newest : undefined;
  },
};
