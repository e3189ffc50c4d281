import { countSkipped } from "@fleet/journal";
import {
  Answer,
  ConversationQuery,
  FleetError,
  type PastSession,
  PatchChoice,
  PromptTiming,
  type WebFile,
} from "@fleet/protocol";
import { ACT_DEADLINE_MS, HostName, messageOf } from "@fleet/protocol/internal";
import type { FleetPaths } from "@fleet/system";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { streamSSE } from "hono/streaming";
import * as z from "zod";
import { bearer, jsonBody, parsed, RefusedBody, withinLimit } from "./guards.js";
import type { Hub } from "./hub.js";
import { type Starts, startRoutes } from "./starts.js";
import { streamSessions } from "./stream.js";

export type Settings = WebFile & { token: string; ingestSecret: string };

/** What the program that runs the server gives it. */
export interface WebHost {
  pageFolder: string;
  searchHistory(text: string, limit: number, signal: AbortSignal): Promise<PastSession[]>;
  /** Loaded at its first use, since most observers never start a session. */
  starts(): Promise<Starts>;
}

const READ_DEADLINE_MS = 60_000;
const whole = z
  .string()
  .regex(/^\d{1,15}$/, "expected a whole number")
  .transform(Number);
const Poll = z.object({ since: whole.optional(), wait: whole.pipe(z.number().max(60)).default(25) });
const count = whole.pipe(z.number().positive("expected a number above 0")).optional();
const ConversationParameters = ConversationQuery.extend({
  turns: count,
  limit: count,
  onlyAnswers: z.stringbool().optional(),
});
const Search = z.object({
  text: z
    .string()
    .max(500)
    .regex(/^[^\0]*$/)
    .default(""),
  limit: whole.pipe(z.number().min(1).max(500)).default(50),
});
const Prompt = z.object({
  text: z.string().min(1),
  when: PromptTiming.default("now"),
  isCommand: z.boolean().optional(),
});
const Ingest = z.object({
  tool: z.string().regex(/^[a-z][a-z0-9-]{0,31}$/),
  event: z.string().max(64).optional(),
  host: HostName,
});

/** The HTTP status for a failed call's exit code. Any other code becomes 409. */
const STATUSES = new Map<number, 400 | 404>([
  [2, 400],
  [3, 404],
]);

export function errorResponse(error: unknown, c: Context): Response {
  const hint = error instanceof FleetError ? error.hint : undefined;
  const status =
    error instanceof HTTPException
      ? error.status
      : error instanceof FleetError
        ? (STATUSES.get(error.exitCode) ?? 409)
        : 500;
  // The rest of a body that was refused unread must not be taken for the next request.
  if (status === 413) c.header("Connection", "close");
  return c.json({ error: messageOf(error), hint }, status);
}

export function createApi(paths: FleetPaths, hub: Hub, { token, ingestSecret }: Settings, host: WebHost): Hono {
  const api = new Hono();
  const done = (c: Context) => (): Response => c.json({});

  // Senders rarely show the HTTP status, so count a refused body for `fleet doctor` to report.
  api.use("/hooks/*", async (c, next) => {
    await next();
    if (c.error instanceof RefusedBody) countSkipped(paths, [c.error.fault]);
  });
  api.post("/hooks/:agent", bearer(ingestSecret, "ingest secret"), withinLimit, async (c) => {
    const origin = {
      tool: c.req.param("agent"),
      event: c.req.query("event") || undefined,
      host: c.req.header("x-fleet-host") || "remote",
    };
    const posted = { ...parsed(Ingest, origin), payload: await jsonBody(c, z.unknown()) };
    // Reply with an empty object, which an agent that posts here directly does not take as a decision.
    return hub.observer.call("ingest", posted).then(done(c));
  });

  api.use(bearer(token, "device token"), withinLimit);
  api.get("/sessions", async (c) => {
    const sessions = await hub.observer.call("list", {});
    return c.json(sessions.filter(({ state }) => state !== "offline" || c.req.query("all") !== undefined));
  });
  api.get("/sessions/:session", async (c) => c.json(await hub.observer.call("show", c.req.param())));
  api.get("/sessions/:session/conversation", async (c) => {
    const query = parsed(ConversationParameters, c.req.query());
    return c.json(await hub.observer.call("conversation", { ...query, ...c.req.param() }, READ_DEADLINE_MS));
  });
  api.get("/sessions/:session/changes", async (c) => {
    const patches = parsed(PatchChoice.optional(), c.req.query("patches") ?? c.req.queries("path"));
    return c.json(await hub.observer.call("changes", { ...c.req.param(), patches }, READ_DEADLINE_MS));
  });
  api.get("/history", async (c) => {
    const { text, limit } = parsed(Search, c.req.query());
    return c.json(await host.searchHistory(text, limit, c.req.raw.signal));
  });
  api.get("/history/:selector", async (c) => c.json(await hub.observer.call("find", c.req.param(), READ_DEADLINE_MS)));
  api.route("/", startRoutes(paths, hub, host));
  api.get("/stream", (c) => streamSSE(c, (stream) => streamSessions(hub, stream)));
  api.get("/agent/events", async (c) => {
    const { since, wait } = parsed(Poll, c.req.query());
    if (since === undefined) return c.json({ events: [], cursor: hub.seq, lagged: false });
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), wait * 1000);
    c.req.raw.signal.addEventListener("abort", () => giveUp.abort());
    return c.json(await hub.eventsAfter(since, giveUp.signal).finally(() => clearTimeout(timer)));
  });
  api.post("/sessions/:session/requests/:request", async (c) => {
    const answer = await jsonBody(c, Answer);
    return hub.observer.call("answer", { ...c.req.param(), answer, from: "web" }, ACT_DEADLINE_MS).then(done(c));
  });
  api.post("/sessions/:session/reply", async (c) => {
    const { text } = await jsonBody(c, z.object({ text: z.string().min(1) }));
    return hub.observer.call("send", { ...c.req.param(), text, from: "web" }, ACT_DEADLINE_MS).then(done(c));
  });
  api.post("/sessions/:session/prompts", async (c) => {
    const call = { ...c.req.param(), ...(await jsonBody(c, Prompt)), from: "web" } as const;
    return c.json(await hub.observer.call("prompt", call, ACT_DEADLINE_MS));
  });
  api.post("/sessions/:session/interrupt", async (c) =>
    c.json(await hub.observer.call("interrupt", { ...c.req.param(), from: "web" }, ACT_DEADLINE_MS)),
  );
  api.get("/sessions/:session/queue", async (c) => c.json(await hub.observer.call("queue", c.req.param())));
  api.delete("/sessions/:session/queue/:prompt?", async (c) =>
    c.json({ removed: await hub.observer.call("unqueue", { ...c.req.param(), from: "web" }) }),
  );
  api.post("/sessions/:session/queue/resume", (c) =>
    hub.observer.call("resume", { ...c.req.param(), from: "web" }, ACT_DEADLINE_MS).then(done(c)),
  );
  api.post("/sessions/:session/seen", (c) => hub.observer.call("mark", { ...c.req.param(), as: "Seen" }).then(done(c)));
  api.put("/sessions/:session/title", async (c) => {
    const { title } = await jsonBody(c, z.object({ title: z.string() }));
    return hub.observer.call("rename", { ...c.req.param(), title }).then(done(c));
  });
  api.put("/away", async (c) =>
    hub.observer.call("away", await jsonBody(c, z.object({ on: z.boolean() }))).then(done(c)),
  );
  return api;
}
