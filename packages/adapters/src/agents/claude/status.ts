import { join } from "node:path";
import * as z from "zod";
import type { Sighting, StatusSource } from "../../evidence.js";
import { text } from "../../helpers/index.js";
import { folder } from "./hooks.js";

const StatusFile = z.object({
  sessionId: z.string().regex(/^[\w-]+$/),
  cwd: z.string(),
  status: z.enum(["busy", "waiting", "idle", "shell"]),
  statusUpdatedAt: z.number(),
  waitingFor: text,
  procStart: text,
  entrypoint: text,
  name: text,
  nameSource: text,
});

// `shell`: the turn is over, and a command lives on in the background.
const STATUSES = { busy: "working", waiting: "waiting", idle: "idle", shell: "idle" } as const;

/** These waits are about no call of the session. */
const OTHER_WAITS = new Map([
  ["goal proposal", "It proposes a goal"],
  ["sandbox request", "A command wants to leave its sandbox"],
  ["worker request", "A teammate asks for permission"],
]);

export const status: StatusSource = {
  folder: (place) => join(folder(place), "sessions"),
  // The folder also holds private keys, which are never opened.
  pidOf: (fileName) => (/^\d+\.json$/.test(fileName) ? Number.parseInt(fileName, 10) : undefined),
  read({ pid, place }, files): Sighting | undefined {
    const file = StatusFile.safeParse(files.json(join(folder(place), "sessions", `${pid}.json`))).data;
    // "dialog open" means a menu that the user opened. It is no request, and it hides the real state.
    if (!file || file.waitingFor === "dialog open") return undefined;
    return {
      session_id: file.sessionId,
      timestamp: file.statusUpdatedAt,
      status: STATUSES[file.status],
      request_kind: file.waitingFor === "permission prompt" ? "permission" : "input",
      summary: OTHER_WAITS.get(file.waitingFor ?? ""),
      background: file.status === "idle" ? [] : undefined,
      startTicks: file.procStart ?? undefined,
      cwd: file.cwd,
      headless: file.entrypoint?.startsWith("sdk") || null,
      // A title that Claude made up would hide which project this is.
      title: file.nameSource === "user" ? file.name : null,
      transcript_path: join(
        folder(place),
        "projects",
        file.cwd.replace(/[^a-zA-Z0-9]/g, "-"),
        `${file.sessionId}.jsonl`,
      ),
    };
  },
};
