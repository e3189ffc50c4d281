import { setTimeout as pause } from "node:timers/promises";
import { FleetError } from "@fleet/protocol";
import { errorCode } from "@fleet/system";
import type { Post } from "./services.js";

const TIMEOUT_MS = 5000;
const FIRST_RETRY_MS = 1000;
/** Give up rather than wait longer than this for a retry, since the alert would be stale. */
const LONGEST_WAIT_MS = 120_000;

/** The header holds seconds, or a date. */
function retryAfter(header: string | null): number | undefined {
  const wait = /^\d+$/.test(header ?? "") ? Number(header) * 1000 : Date.parse(header ?? "") - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** Undefined once it is delivered. */
async function attempt({ url, body }: Post): Promise<{ why: string; mayRetry: boolean; wait?: number } | undefined> {
  const credentials = url.username || url.password ? decodeURIComponent(`${url.username}:${url.password}`) : undefined;
  const authorization = credentials
    ? { authorization: `Basic ${Buffer.from(credentials).toString("base64")}` }
    : undefined;
  try {
    const response = await fetch(Object.assign(new URL(url), { username: "", password: "" }), {
      method: "POST",
      headers: { "content-type": "application/json", ...authorization },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    const { ok, status, headers } = response;
    return ok
      ? undefined
      : {
          why: `answers ${status}`,
          mayRetry: status === 429 || status >= 500,
          wait: retryAfter(headers.get("retry-after")),
        };
  } catch (error) {
    return { why: `can't be reached (${errorCode((error as Error).cause) ?? "no answer"})`, mayRetry: true };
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
