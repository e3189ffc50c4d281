import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { LIMITS } from "@fleet/protocol";
import { expect, test } from "vitest";
import { CLI } from "../../support/cli.js";
import { fireHook, inboxFiles, installHookScript, SILENT } from "../../support/hooks.js";
import { fleetOk, startObserver } from "../../support/observer.js";
import { testHome } from "../../support/test-home.js";
import { until } from "../../support/until.js";
import { startWeb } from "../../support/web.js";

/** All writable memory, enforced by the kernel. Node's threads take a part of it for their stacks. */
const CAP = ["prlimit", `--data=${512 * 1024 * 1024}`, process.execPath];

/** An event of exactly this size, padded with one long text or with many values. */
function sized(session_id: string, bytes: number, filling = "x") {
  const [open, close] = filling.endsWith(",") ? ["[", "0]"] : ['"', '"'];
  const head = `{"event":"Stop","hook_event_name":"Stop","session_id":"${session_id}","padding":${open}`;
  const room = bytes - head.length - close.length - 1;
  const unit = Buffer.byteLength(filling);
  return `${head}${filling.repeat(Math.floor(room / unit))}${close}${" ".repeat(room % unit)}}`;
}

const nested = (session_id: string, depth: number) =>
  `{"event":"Stop","hook_event_name":"Stop","session_id":"${session_id}","padding":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

/** As many different keys as the limits allow, each as long as there is room for. */
function manyKeys(session_id: string, bytes: number) {
  const count = Math.min(LIMITS.values / 2 - 10, Math.floor(bytes / 12));
  const length = Math.floor((bytes - 100) / count) - '"":0,'.length;
  const members = Array.from({ length: count }, (_, index) => `"${index.toString(36).padStart(length, "_")}":0`);
  return `{"event":"Stop","hook_event_name":"Stop","session_id":"${session_id}","padding":{${members}}}`;
}

/** On each side of a limit, and the shapes that take the most memory within it. Those named `ok` must get a row. */
function* inputsAround(bytes: number) {
  yield sized("ok-text", bytes);
  yield sized("ok-wide-text", bytes, `€${"x".repeat(1000)}`);
  yield sized("ok-objects", Math.min(bytes, LIMITS.lineBytes), "{},");
  yield manyKeys("ok-keys", bytes);
  yield nested("ok-nested", LIMITS.nesting);
  yield sized("one-byte-over", bytes + 1);
  yield sized("far-over", bytes * 3);
  yield nested("one-level-over", LIMITS.nesting + 1);
  yield "[".repeat(bytes);
}
const KEPT = ["ok-keys", "ok-nested", "ok-objects", "ok-text", "ok-wide-text"];

function cappedHome() {
  const home = testHome();
  home.program("capped-node", `exec ${CAP.join(" ")} "$@"`);
  return { home, paths: installHookScript(home, `${home.bin}/capped-node`) };
}

async function cappedObserver() {
  const { home } = cappedHome();
  const child = spawn("capped-node", [CLI, "observer", "run"], { env: home.env, stdio: ["ignore", "ignore", "pipe"] });
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  await until("the observer to start", () => said.includes("Observing"));
  const observer = await startObserver(home);
  expect(observer.pid).toBe(child.pid);
  return { home, observer };
}

async function expectOutcome(observer, skipped: object) {
  // It answers once it has parsed all of that, which takes a busy machine longer than a call usually may.
  expect((await observer.call("list", {}, 60_000)).map(({ sessionId }) => sessionId).sort()).toEqual(KEPT);
  expect((await observer.call("status", {})).skipped).toEqual(skipped);
}

async function fireAround(home) {
  const crowded = ["{},", "0.5,", `${"[".repeat(60)}${"]".repeat(60)},`].map((value) =>
    sized("too-many-values", LIMITS.hookInputBytes, value),
  );
  for (const input of [...inputsAround(LIMITS.hookInputBytes), ...crowded]) {
    expect(await fireHook(home, "claude", "Stop", input)).toEqual(SILENT);
  }
}

test("under a memory cap, the observer takes hook input up to each limit and counts the rest", async () => {
  const { home, observer } = await cappedObserver();
  await fireAround(home);
  await expectOutcome(observer, { too_large: 5, too_deep: 2 });
});

test("and so does the hook client", async () => {
  const { home } = cappedHome();
  await fireAround(home);
  expect(inboxFiles(home)).toEqual([]);
  await expectOutcome(await startObserver(home), { too_large: 5, too_deep: 2 });
});

test("and so does fleet.sock, with a line that is longer than the cap", async () => {
  const { observer } = await cappedObserver();
  await observer.send(...[...inputsAround(LIMITS.lineBytes)].map((line) => `${line}\n`));
  await observer.send(...Array(40).fill(Buffer.alloc(16 * 1024 * 1024, "x")));
  await expectOutcome(observer, { too_large: 3, too_deep: 2 });
});

test("forty posts of 4 MB at once leave the observer far below its 512 MB", async () => {
  const scratch = testHome();
  const { pid } = await startObserver(scratch);
  const { ingest } = await startWeb(scratch);
  const body = JSON.stringify({
    hook_event_name: "PostToolUse",
    session_id: "s1",
    tool_name: "Read",
    tool_response: "x".repeat(4e6),
  });
  const answers = await Promise.all(Array.from({ length: 40 }, () => ingest("claude", body)));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
  expect(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024).toBeLessThan(400);
});

test("and so does the HTTP API", async () => {
  const { home, observer } = await cappedObserver();
  const web = JSON.parse(await fleetOk(home, ["web", "start", "--port", "0", "--yes", "--json"]));
  const headers = { Authorization: `Bearer ${web.ingestSecret}` };
  const statuses: number[] = [];
  for (const body of [...inputsAround(LIMITS.lineBytes), sized("grows", LIMITS.lineBytes, "1e20,")]) {
    const bytes = Buffer.from(body);
    const post = request(new URL("/api/hooks/claude", web.url), {
      method: "POST",
      headers: { ...headers, "Content-Length": bytes.length },
    });
    // The refusal must not wait for the rest.
    if (bytes.length > LIMITS.lineBytes) post.flushHeaders();
    else post.end(bytes);
    statuses.push((await once(post, "response"))[0].resume().statusCode);
    post.destroy();
  }
  expect(statuses).toEqual([200, 200, 200, 200, 200, 413, 413, 400, 400, 413]);
  await expectOutcome(observer, { too_large: 3, too_deep: 2 });
});
