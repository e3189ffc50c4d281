import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { notifications } from "../support/notifications.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { bash, writeConfig } from "../support/requests.js";
import { testHome } from "../support/test-home.js";

/** Stands in for all three services. `respond` may answer otherwise than with 200. */
async function services(scratch, respond = (_post, response) => response.end("ok")) {
  const posts = [];
  const server = createServer(async (request, response) => {
    const post = {
      path: request.url,
      authorization: request.headers.authorization,
      body: await json(request),
      at: performance.now(),
    };
    posts.push(post);
    respond(post, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  const urls = {
    ntfy: `http://:tk_1@${host}/ntfy/topic`,
    slack: `http://${host}/slack/secret`,
    webhook: `http://${host}/hook`,
  };
  return { urls, to: (path: string) => posts.filter((post) => post.path === path) };
}

const asks = (session_id: string, command: string) => ({
  event: "Request",
  request_kind: "permission",
  session_id,
  cwd: `/src/${session_id}`,
  ...bash(command),
});

test("with the page's address a push opens its session, and a token in that address stays behind", async () => {
  const scratch = testHome();
  const { urls, to } = await services(scratch);
  writeConfig(scratch, { push: { ...urls, page: "https://desk.example/fleet/#the-secret-device-token" } });
  const observer = await startObserver(scratch);
  await observer.call("away", { on: true });
  await observer.send(asks("shop", "git push"));
  const link = "https://desk.example/fleet/#session=claude%3Ashop";
  await expect
    .poll(() => ["/ntfy/", "/slack/secret", "/hook"].flatMap(to).map(({ body }) => body))
    .toMatchObject([{ click: link }, { text: expect.stringMatching(new RegExp(`\\n${link}$`)) }, { url: link }]);
});

test("in away mode each service gets its format, with project and reason only unless detail is on", async () => {
  const scratch = testHome();
  const { urls, to } = await services(scratch);
  writeConfig(scratch, { push: urls });
  const observer = await startObserver(scratch);
  await observer.call("away", { on: true });
  await observer.send(asks("shop", "git push"));
  await expect
    .poll(() => ["/ntfy/", "/slack/secret", "/hook"].flatMap(to))
    .toMatchObject([
      {
        authorization: `Basic ${btoa(":tk_1")}`,
        body: { topic: "topic", title: "fleet: shop needs permission", priority: 4 },
      },
      { body: { text: "fleet: shop needs permission\nIt needs permission.", mrkdwn: false } },
      { body: { project: "shop", reason: "permission", text: null, cwd: null, session: null } },
    ]);

  writeConfig(scratch, { push: { ...urls, detail: true } });
  await observer.send(
    asks("docs", '- said "hi" \\ $(x)\n<!channel> -H "Authorization: Bearer abc" API_KEY=def \x1b]52;c;aGk=\x07'),
  );
  await expect
    .poll(() => to("/slack/secret")[1]?.body.text)
    .toBe(
      'fleet: docs needs permission\nAllow? Bash: - said "hi" \\ $(x) ↵ &lt;!channel&gt; -H "Authorization: Bearer …" API_KEY=… ⟨U+001B⟩]52;c;aGk=⟨U+0007⟩',
    );
  expect(await fleetOk(scratch, ["config", "get"])).not.toMatch(/tk_1|secret/);
});

test("outside away mode only a need that has gone unanswered is pushed, and Retry-After is honoured", async () => {
  const scratch = testHome();
  let refusals = 1;
  const { urls, to } = await services(scratch, (_, response) =>
    response.writeHead(refusals-- > 0 ? 429 : 200, { "retry-after": "2" }).end(),
  );
  writeConfig(scratch, { push: { webhook: urls.webhook, after: "1s" } });
  const observer = await startObserver(scratch);
  const sentAt = performance.now();
  await observer.send(asks("answered", "ls"), { event: "Stop", session_id: "answered" }, asks("left", "ls"));
  await expect.poll(() => to("/hook").map(({ body }) => body.project)).toEqual(["left", "left"]);
  const [refused, delivered] = to("/hook");
  expect(refused.at - sentAt).toBeGreaterThan(990);
  expect(delivered.at - refused.at).toBeGreaterThan(1990);
});

test("a dead endpoint delays no other, gives up, and shows in doctor without its secret", async () => {
  const scratch = testHome();
  const { urls, to } = await services(
    scratch,
    ({ path }, response) => path !== "/ntfy/" && response.writeHead(path === "/hook" ? 200 : 503).end(),
  );
  writeConfig(scratch, { push: urls });
  const observer = await startObserver(scratch);
  await observer.call("away", { on: true });
  await observer.send(asks("shop", "ls"));
  await expect.poll(() => [to("/hook").length, notifications(scratch).length]).toEqual([1, 1]);
  await expect.poll(async () => (await observer.call("status", {})).faults["slack alerts"]).toContain("answers 503");
  expect(to("/slack/secret")).toHaveLength(3);
  const { stdout } = await fleet(scratch, ["doctor"]);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/answers 503\. Check push\.slack/);
  expect(stdout + scratch.read(".config/claude-code-fleet/observer.log")).not.toContain("secret");
});

async function testPush(scratch, env = {}) {
  await startObserver(scratch, { env });
  return (await fleet(scratch, ["notify", "test"])).stdout.replace(/\s+/g, " ");
}

test("a push goes through the proxy that the variables name, unless NO_PROXY names its host", async () => {
  const scratch = testHome();
  const [proxy, direct] = [await services(scratch), await services(scratch)];
  const HTTP_PROXY = new URL(proxy.urls.webhook).origin;
  writeConfig(scratch, { push: { webhook: direct.urls.webhook } });
  expect(await testPush(scratch, { HTTP_PROXY })).toContain("webhook sent");
  expect([proxy.to(direct.urls.webhook).length, direct.to("/hook").length]).toEqual([1, 0]);
  await fleet(scratch, ["observer", "stop"]);
  await testPush(scratch, { HTTP_PROXY, NO_PROXY: "127.0.0.1" });
  expect([proxy.to(direct.urls.webhook).length, direct.to("/hook").length]).toEqual([1, 1]);
});

test("an https address is tunnelled through HTTPS_PROXY", async () => {
  const scratch = testHome();
  const tunnels = [];
  const proxy = createServer().on(
    "connect",
    ({ url }, socket) => tunnels.push(url) && socket.end("HTTP/1.1 403 No\r\n\r\n"),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => proxy.close());
  writeConfig(scratch, { push: { ntfy: "https://ntfy.invalid/topic" } });
  expect(await testPush(scratch, { https_proxy: `http://127.0.0.1:${proxy.address().port}` })).toContain("ntfy failed");
  expect(tunnels).toEqual(["ntfy.invalid:443"]);
});

test("a service's own reason is passed on, unless it repeats the secret, and a bad topic is never sent", async () => {
  const scratch = testHome();
  const { urls, to } = await services(scratch, ({ path }, response) =>
    response.writeHead(404).end(path === "/slack/secret" ? "no_service" : `Cannot POST ${path}`),
  );
  writeConfig(scratch, {
    push: { slack: urls.slack, webhook: `${urls.webhook}/hidden-token`, ntfy: `${urls.ntfy}.x` },
  });
  const said = await testPush(scratch);
  expect(said).toMatch(/must end in a topic.*answers 404: no_service\..*answers 404\. Check push\.webhook/);
  expect(to("/ntfy/")).toEqual([]);
});

test("ntfy is tried again once it has a request to give, and not at all when the day's messages are used up", async () => {
  const scratch = testHome();
  const errors = ["limit reached: too many requests", undefined, "limit reached: daily message quota reached"];
  const { urls, to } = await services(scratch, (_, response) => {
    const error = errors.shift();
    response.writeHead(error ? 429 : 200).end(JSON.stringify({ http: 429, error }));
  });
  writeConfig(scratch, { push: { ntfy: urls.ntfy } });
  const observer = await startObserver(scratch);
  await observer.call("away", { on: true });
  await observer.send(asks("shop", "ls"), asks("docs", "ls"));
  await expect
    .poll(async () => (await observer.call("status", {})).faults["ntfy alerts"])
    .toContain("daily message quota");
  const [refused, delivered, ...rest] = to("/ntfy/");
  expect(delivered.at - refused.at).toBeGreaterThan(4990);
  expect(rest).toHaveLength(1);
});
