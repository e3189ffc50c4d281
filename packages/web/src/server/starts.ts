import { existsSync } from "node:fs";
import type { Connection } from "@fleet/observer-core/client";
import { ConfigFile, type PastSession } from "@fleet/protocol";
import { type FleetPaths, readUserFile } from "@fleet/system";
import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import * as z from "zod";
import { jsonBody } from "./guards.js";
import type { Hub } from "./hub.js";

/** `id` selects the session, and `message` says what has happened. */
type Started = Promise<{ id: string; message: string }>;

export interface Starts {
  /** The agents and profiles that can be started, the usual one first. */
  agents(): string[];
  start(connection: Connection, task: z.infer<typeof Task>): Started;
  resume(connection: Connection, session: string): Started;
}

interface Host {
  searchHistory(text: string, limit: number, signal: AbortSignal): Promise<PastSession[]>;
  starts(): Promise<Starts>;
}

const SESSIONS_FOR_FOLDERS = 500;
const TURN_ON = "Set control.enabled and control.pageStarts to true with `fleet config set`, on the computer.";

const Task = z.strictObject({
  agent: z.string(),
  cwd: z.string(),
  // An agent would run either as a command, with no permission prompt.
  prompt: z
    .string()
    .regex(/^(?!\s*[!/])/, "expected text that starts with neither ! nor /")
    .default(""),
});

/** New and resumed sessions. A client chooses only among what the computer offers. */
export function startRoutes(paths: FleetPaths, hub: Hub, host: Host): Hono {
  function isOn(): boolean {
    const { enabled, pageStarts } = readUserFile(paths.config, ConfigFile).control;
    return enabled && pageStarts;
  }
  function starts(): Promise<Starts> {
    if (isOn()) return host.starts();
    throw new HTTPException(403, { message: `The page may not start sessions. ${TURN_ON}` });
  }
  async function folders(signal: AbortSignal): Promise<string[]> {
    const [listed, past] = await Promise.all([
      hub.observer.call("list", {}),
      host.searchHistory("", SESSIONS_FOR_FOLDERS, signal),
    ]);
    const all = [...listed.filter((session) => session.host === null), ...past].sort(
      (a, b) => b.updatedAt - a.updatedAt,
    );
    return [...new Set(all.flatMap(({ cwd }) => cwd ?? []))].filter((folder) => existsSync(folder));
  }

  return new Hono()
    .get("/tasks", (c) => c.json({ enabled: isOn() }))
    .get("/tasks/choices", async (c) =>
      c.json({ agents: (await starts()).agents(), folders: await folders(c.req.raw.signal) }),
    )
    .post("/tasks", async (c) => {
      const [actions, task] = [await starts(), await jsonBody(c, Task)];
      if (!(await folders(c.req.raw.signal)).includes(task.cwd))
        throw new HTTPException(400, {
          message: "No session has run in that folder. Start the first one on the computer.",
        });
      return c.json(await actions.start(hub.observer, task));
    })
    .post("/sessions/:session/resume", async (c) =>
      c.json(await (await starts()).resume(hub.observer, c.req.param("session"))),
    );
}
