import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { fleet } from "../support/cli.js";
import { createRepository } from "../support/git.js";
import { fleetOk, listed, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { talkingAgent } from "../support/transcripts.js";
import { startWeb } from "../support/web.js";

test("a row has the user's name, else the agent's title, else the first prompt", async () => {
  const scratch = testHome();
  const agent = talkingAgent(scratch);
  await startObserver(scratch);
  const title = async () => (await listed(scratch))[0].title;
  await agent.turn(
    '<ide_opened_file>a.ts</ide_opened_file>\nFix <pasted_content id="1">\nthe\ncart\n</pasted_content id="1">',
    "Fixed.",
  );
  await agent.turn("Again", "Again.");
  expect(await title()).toBe("Fix the cart");
  await agent.turn("More", "More.", () => agent.transcript.append('{"type":"ai-title","aiTitle":"Cart repair"}\n'));
  await expect.poll(title).toBe("Cart repair");

  await fleetOk(scratch, ["rename", "cart repair", "Basket", "\x1b[2Jwork", "2"]);
  await fleetOk(scratch, ["observer", "stop"]);
  expect(await listed(scratch)).toMatchObject([{ name: "shop", title: "Basket work 2", state: "idle", seen: false }]);
  await fleetOk(scratch, ["rename", "Cart repair"]);
  expect(await title()).toBe("Cart repair");
  await (await startWeb(scratch)).call("PUT", `/api/sessions/${agent.id}/title`, { title: "From the phone" });
  expect(await title()).toBe("From the phone");
});

test("a session is selected by its branch, its title, its folder and a name that it had", async () => {
  const scratch = testHome({ files: { "shop/src/a": "" } });
  const git = createRepository(scratch, "shop", { a: "" });
  const [shop, blog] = ["shop", "blog"].map((name) =>
    talkingAgent(scratch, { session_id: `${name[0]}0-1234`, cwd: scratch.path(name) }),
  );
  const observer = await startObserver(scratch);
  await shop.turn("Retry failed webhooks", "Done.");
  await blog.turn("Retry the upload", "Done.");
  await observer.list();
  git("checkout", "-qb", "feature/PAY-1234-retry-hooks");
  await shop.turn("Go on", "Done.");
  const select = (selector: string, cwd?: string) =>
    observer.call("find", { selector, cwd }).then(
      ({ id }) => id,
      ({ exitCode }) => exitCode,
    );

  for (const selector of [
    "feature/PAY-1234-retry-hooks",
    "pay-1234",
    "retry failed webhooks",
    "webhooks",
    "shop:main",
    "shop:main@claude",
    "shop:main#1234",
    scratch.path("shop/"),
  ])
    expect([selector, await select(selector)]).toEqual([selector, shop.id]);
  expect(await select("../blog", scratch.path("shop"))).toBe(blog.id);
  expect(await Promise.all(["retry", "webh", "", "/nowhere"].map((selector) => select(selector)))).toEqual([
    2, 3, 3, 3,
  ]);
  expect(await fleet(scratch, ["show", "."])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Retry the upload"),
  });
  expect(await fleetOk(scratch, ["wait", ".", "--for", "idle"], { cwd: scratch.path("shop/src") })).toBe("idle\n");

  // A name that another session has now means that one.
  git("checkout", "-q", "main");
  const next = talkingAgent(scratch, { session_id: "n0", cwd: scratch.path("shop") });
  await next.begin("Next");
  expect(await select("shop:main")).toBe(next.id);
});

test("a folder selects only a session of its own repository, and a name may start with a dash", async () => {
  const scratch = testHome({ files: { "notes/a": "" } });
  for (const name of ["shop", "unrelated"]) createRepository(scratch, name, { "sub/a": "" });
  symlinkSync("shop", scratch.path("link"));
  const [home, shop] = ["", "shop"].map((name) =>
    talkingAgent(scratch, { session_id: `id-${name}`, cwd: scratch.path(name) }),
  );
  const observer = await startObserver(scratch);
  for (const agent of [home, shop]) await agent.turn("Fix the typo", "Done.");
  const select = (selector: string) =>
    observer.call("find", { selector, cwd: scratch.home }).then(
      ({ id }) => id,
      ({ exitCode }) => exitCode,
    );
  const selected = await Promise.all([".", "./link", "shop/sub/", "./unrelated", "./notes", "./typo"].map(select));
  expect(selected).toEqual([home.id, shop.id, shop.id, 3, 3, 3]);

  await fleetOk(scratch, ["rename", shop.id, "--", "fix", "--force", "1.50"]);
  expect(await observer.call("find", { selector: shop.id })).toMatchObject({ title: "fix --force 1.50" });
});
