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
