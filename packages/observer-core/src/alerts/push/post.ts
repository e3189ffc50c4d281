import type { Readable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { FleetError, oneLine } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import { errorCode } from "@fleet/system";
import * as z from "zod";
import type { Post } from "./services.js";

const TIMEOUT_MS = 5000;
const FIRST_RETRY_MS = 1000;
/** Give up rather than wait longer than this for a retry, since the alert would be stale. */
const LONGEST_WAIT_MS = 120_000;

interface Failure {
  why: string;
  mayRetry: boolean;
  wait?: number;
}

const Refusal = z.object({ error: z.string() });

/** The header holds seconds, or a date. */
function retryAfter(header: string): number | undefined {
  const wait = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** ntfy gives its reason in JSON and Slack as a word. A page of HTML is none, and one that repeats the address is secret. */
async function reasonIn(answer: Readable, { url }: Post): Promise<string> {
  const text = String((await answer.take(1).toArray())[0] ?? "");
  const json = parseJson(text);
  const reason = json.ok ? (Refusal.safeParse(json.value).data?.error ?? "") : text;
  const secrets = [...url.pathname.split("/"), ...url.searchParams.values()].filter(({ length }) => length > 5);
  return reason.includes("<") || secrets.some((secret) => reason.includes(secret)) ? "" : oneLine(reason, 160);
}

/** Undefined once it is delivered. */
async function attempt(post: Post): Promise<Failure | undefined> {
  const { url, body } = post;
  const credentials = url.username || url.password ? decodeURIComponent(`${url.username}:${url.password}`) : undefined;
  const authorization = credentials
    ? { authorization: `Basic ${Buffer.from(credentials).toString("base64")}` }
    : undefined;
  // Most observers never push, and are spared its memory.
  const { EnvHttpProxyAgent, request } = await import("./http-client.js");
  const dispatcher = new EnvHttpProxyAgent({ proxyTunnel: false });
  try {
    const response = await request(Object.assign(new URL(url), { username: "", password: "" }), {
      method: "POST",
      headers: { "content-type": "application/json", "user-agent": "fleet", ...authorization },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      dispatcher,
    });
    const { statusCode: status, headers } = response;
    // The answer is cut off below, whether or not it has been read.
    response.body.on("error", () => {});
    if (status >= 200 && status < 300) return undefined;
    const reason = await reasonIn(response.body, post).catch(() => "");
    return {
      why: `answers ${status}${reason && `: ${reason}`}`,
      mayRetry: status === 429 || status >= 500,
      wait: retryAfter(String(headers["retry-after"] ?? "")) ?? (status === 429 ? post.refillsIn?.(reason) : undefined),
    };
  } catch (error) {
    const code = errorCode(error);
    return { why: `can't be reached (${typeof code === "string" ? code : "no answer"})`, mayRetry: true };
  } finally {
    await dispatcher.destroy();
  }
}

/** An error names only the host, since the rest of a webhook's address is its secret. */
export async function postWithRetries(post: Post, attempts: number, hint: string): Promise<void> {
  for (let made = 1; ; made++) {
    const failure = await attempt(post);
    if (!failure) return;
    const wait = failure.wait ?? FIRST_RETRY_MS * 2 ** (made - 1);
    if (!failure.mayRetry || made >= attempts || wait > LONGEST_WAIT_MS)
      throw new FleetError(`${post.url.host} ${failure.why}. ${hint}`);
    await pause(wait, undefined, { ref: false });
  }
}
