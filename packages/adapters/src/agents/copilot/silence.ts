import { join } from "node:path";
import type { Silence } from "../../hook-setup.js";
import { folder } from "./hooks.js";
import { status } from "./status.js";

export const silence: Silence = {
  promptLog(process, files) {
    const id = status.read(process, files)?.session_id;
    return id && join(folder(process.place), "session-state", id, "events.jsonl");
  },
};
