import axe from "axe-core";
import type { Route } from "playwright-core";
import { expect, test } from "vitest";
import { crowd } from "../support/crowd.js";
import { askingAgent, bash } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";
import { openPhone } from "./support/phone.js";

const LONG_NAME = "a-service-with-a-very-long-name-that-fits-no-phone-at-all-eu-west";

test("the page installs, passes axe, works by keyboard, and survives an old link, a failed load and /clear", async () => {
  const scratch = testHome();
  const { observer, ask } = await askingAgent(scratch);
  const { page, url, sees, button, faults, picture } = await openPhone(scratch);
  async function expectAccessible() {
    await page.evaluate(axe.source);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate("axe.run()");
      expect(
        violations.flatMap(({ id, nodes }) =>
          nodes.map(({ html, any }) => `${colorScheme} ${id}: ${html} ${any[0]?.message}`),
        ),
      ).toEqual([]);
    }
  }
  async function tabTo(name: string) {
    const focused = () =>
      page.evaluate(() => document.activeElement.matches("a, button") && document.activeElement.textContent);
    await expect.poll(() => page.keyboard.press("Tab").then(focused), { interval: 10 }).toContain(name);
  }

  const session = await page.context().newCDPSession(page);
  expect(await session.send("Page.getAppManifest")).toMatchObject({
    errors: [],
    data: expect.stringContaining("standalone"),
  });
  expect((await fetch(`${url}/icon.png`)).headers.get("content-type")).toBe("image/png");
  await page.evaluate("navigator.setAppBadge = async (count) => { window.badge = count; }");
  const rules = [{ toolName: "Bash", ruleContent: "git push:*" }];
  const suggestion = { type: "addRules", rules, behavior: "allow", destination: "localSettings" };
  await ask({ ...bash("git push"), permission_suggestions: [suggestion] });
  await button("Always…").waitFor();
  const linesOfButtons = await page.locator(".buttons button").evaluateAll((buttons) =>
    buttons.map((each) => {
      const range = document.createRange();
      range.selectNodeContents(each);
      return new Set([...range.getClientRects()].map(({ top }) => top)).size;
    }),
  );
  expect(linesOfButtons).toEqual([1, 1, 1, 1]);
  const long = { session_id: "long", cwd: `/src/${LONG_NAME}`, timestamp: Date.now() - 85.5 * 60_000 };
  await observer.send({ event: "Request", request_kind: "question", summary: "Which?", ...long });
  await sees("1h25m");
  await expect.poll(() => page.evaluate("[document.title, window.badge]")).toEqual(["(2) fleet", 2]);
  const end = await page.getByText("-eu-west", { exact: true }).boundingBox();
  expect(end.x + end.width).toBeLessThan(page.viewportSize().width - 50);
  await observer.send(...crowd(6));
  await sees("api-0");
  await picture("list");
  await expectAccessible();

  await page.goto(`${url}/#an-old-token-of-some-length`);
  await expect.poll(() => page.url()).toBe(`${url}/`);
  await page.route("**/api/sessions/*", (route) => route.abort());
  await page.reload();
  await sees("could not be loaded");
  await page.unrouteAll();
  const slowAnswer = new Promise<Route>((resolve) => page.route("**/requests/*", resolve));
  await tabTo("Allow once");
  await page.keyboard.press("Enter");

  await page.route("**/api/away", (route) => route.abort());
  await tabTo("Away");
  await page.keyboard.press("Space");
  await button("Close the notice").waitFor();
  // The answer's success comes later than this failure, and must leave its notice standing.
  await (await slowAnswer).continue();
  await expect.poll(() => button("Allow once").count()).toBe(0);
  await page.getByRole("switch").tap({ trial: true });
  await picture("notice");
  await expectAccessible();
  await button("Close the notice").tap();
  await page.getByRole("switch").tap();
  await button("Close the notice").waitFor();

  const agent = standIn(scratch, "claude", { session_id: "before", cwd: "/src/site" });
  await agent.fire("UserPromptSubmit", { prompt: "Paint it" });
  await tabTo("Paint it");
  await page.keyboard.press("Enter");
  await page.getByRole("link", { name: "Changes" }).waitFor();
  expect(await button("Close the notice").count()).toBe(0);
  await expectAccessible();
  await agent.fire("SessionEnd", { reason: "clear" });
  await agent.fire("SessionStart", { session_id: "after", source: "clear" });
  await expect.poll(() => page.url()).toContain("after");
  expect(faults).toEqual([]);
}, 180_000);
