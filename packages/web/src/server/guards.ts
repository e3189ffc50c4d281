import { createHash, timingSafeEqual } from "node:crypto";
import { hostname, networkInterfaces } from "node:os";
import { LIMITS, type WebFile } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import { collectGarbage } from "@fleet/system";
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import pLimit from "p-limit";
import type * as z from "zod";

const LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"];

export const isLoopback = (host: string): boolean => ["localhost", "::1"].includes(host) || host.startsWith("127.");
export const inUrl = (address: string): string => (address.includes(":") ? `[${address}]` : address);

/** Looked up for each request, since a laptop's addresses change. Any port will do, for the sake of tunnels. */
function ownNames({ host, names }: WebFile): string[] {
  const own = [...LOOPBACK_NAMES, inUrl(host), ...names];
  if (isLoopback(host)) return own;
  const addresses = Object.values(networkInterfaces()).flatMap(
    (each) => each?.map(({ address }) => inUrl(address)) ?? [],
  );
  return [...own, ...addresses, hostname(), `${hostname()}.local`];
}

/** Another site's page must not reach the API, neither directly nor by pointing its own name at this machine. */
export const ownSiteOnly =
  (settings: WebFile): MiddlewareHandler =>
  (c, next) => {
    const host = c.req.header("host")?.toLowerCase() ?? "";
    const isOwn = (names: string[], name: string | undefined): boolean =>
      names.some((own) => own.toLowerCase() === name);
    if (!isOwn(ownNames(settings), host.replace(/:\d+$/, ""))) {
      throw new HTTPException(403, {
        message: "That is not a name of this machine. `fleet web start --name NAME` adds one.",
      });
    }
    const origin = c.req.header("origin");
    const from = origin && URL.canParse(origin) ? new URL(origin) : undefined;
    // A proxy in front may rewrite the Host, and then only the Origin has the name that the user gave.
    if (origin !== undefined && from?.host !== host && !isOwn(settings.names, from?.hostname)) {
      throw new HTTPException(403, { message: "Requests from other sites are refused." });
    }
    return next();
  };

// Digests all have the same length, so the comparison doesn't reveal the secret's length.
const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

export const bearer =
  (secret: string, name: string): MiddlewareHandler =>
  (c, next) => {
    const given = /^Bearer +(\S+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
    if (timingSafeEqual(digest(given), digest(secret))) return next();
    c.header("WWW-Authenticate", "Bearer");
    throw new HTTPException(401, { message: `This needs the ${name} as a bearer token.` });
  };

const REFUSALS = {
  too_large: [413, "The body is over 4 MB."],
  too_deep: [400, "The body nests too deeply."],
  malformed: [400, "The body is not JSON."],
} as const;

export class RefusedBody extends HTTPException {
  readonly fault: keyof typeof REFUSALS;

  constructor(fault: keyof typeof REFUSALS) {
    const [status, message] = REFUSALS[fault];
    super(status, { message });
    this.fault = fault;
  }
}

const limitBody = bodyLimit({
  maxSize: LIMITS.lineBytes,
  onError() {
    throw new RefusedBody("too_large");
  },
});

/** A body takes many times its size on its way to the observer, so large ones wait their turn unread. */
const largeBodies = pLimit(3);
const SMALL_BODY_BYTES = 64 * 1024;

export const withinLimit: MiddlewareHandler = (c, next) => {
  const length = c.req.header("transfer-encoding") ? LIMITS.lineBytes : Number(c.req.header("content-length") ?? 0);
  // Hono's limit fails on a request with no body that isn't a GET.
  if (length === 0) return next();
  if (length <= SMALL_BODY_BYTES || length > LIMITS.lineBytes) return limitBody(c, next);
  return largeBodies(async () =>
    c.req.raw.signal.aborted ? c.body(null, 400) : limitBody(c, next).finally(collectGarbage),
  );
};

export function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  throw new HTTPException(400, { message: faults.join("; ") });
}

export async function jsonBody<T>(c: Context, schema: z.ZodType<T>): Promise<T> {
  const json = parseJson(await c.req.text());
  if (!json.ok) throw new RefusedBody(json.fault);
  // It can grow on its way to the observer: `1e20` is written out in full.
  if (Buffer.byteLength(JSON.stringify(json.value)) > LIMITS.lineBytes) throw new RefusedBody("too_large");
  return parsed(schema, json.value);
}
