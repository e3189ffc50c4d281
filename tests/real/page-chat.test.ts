import { expect, test } from "vitest";
import { createRepository } from "../support/git.js";
import { CLOSING_QUESTION, LONG_ANSWER } from "../support/long-answer.js";
import { startObserver } from "../support/observer.js";
import { bash, decisionOf } from "../support/requests.js";
import { testHome } from "../support/test-home.js";
import { talkingAgent } from "../support/transcripts.js";
import { openPhone } from "./support/phone.js";

async function chatting() {
  const scratch = testHome();
  createRepository(scratch, "shop", { "cart.ts": "one\ntwo\n" });
  const agent = talkingAgent(scratch, { cwd: scratch.path("shop") });
  await startObserver(scratch);
  const phone = await openPhone(scratch);
  await phone.page.setViewportSize({ width: 360, height: 740 });
  /** Whether an element starts between the bar and the foot of the screen. */
  const isInView = async (locator) => {
    const { y } = await locator.boundingBox();
    return y >= 54 && y < 740;
  };
  return { agent, isInView, ...phone };
}

test("an answer is read whole at 360 px, with its calls and changes, and new text is followed", async () => {
  const { agent, page, open, tap, sees, faults, picture, isInView } = await chatting();
  for (let index = 0; index < 40; index++)
    [agent.transcript.prompt(`Old task ${index}.`), agent.transcript.answer("Done.")];
  await agent.turn("Move the cart", LONG_ANSWER, async () => {
    await agent.write("shop/cart.ts", "one\n2\n3\n");
    agent.transcript.call("Write", { file_path: "cart.ts", content: "one\n2\n3\n" }, "Written");
    agent.transcript.call("Bash", { command: "npm test" }, "58 passed");
  });
  await sees(CLOSING_QUESTION);
  await sees("+2 -1");
  await picture("chat-list");
  await open("shop");
  await expect.poll(() => isInView(page.getByRole("heading", { name: "Summary" }))).toBe(true);
  await picture("chat-answer");
  const copied = await page.locator(".summary .title").evaluate((title) => {
    getSelection().selectAllChildren(title);
    const text = getSelection().toString();
    getSelection().empty();
    return text;
  });
  expect(copied).toBe("shop:main claude");
  const overflow = (selector: string) =>
    page.locator(selector).evaluateAll((all) => all.map((each) => each.scrollWidth > each.clientWidth));
  expect([await overflow(".sideways"), await overflow("html")]).toEqual([[true, true], [false]]);
  expect(await page.locator(".answer li").count()).toBe(LONG_ANSWER.match(/^- /gm).length);

  await page.getByText("2 calls: 1 edit, 1 command").tap();
  for (const call of ["Write cart.ts", "Bash: npm test"]) await page.getByText(call).tap();
  await sees("58 passed");
  await picture("chat-calls");
  await page.evaluate(() => scrollTo(0, 0));
  await tap("Show earlier");
  await sees("Old task 0.");
  expect(await isInView(page.getByText("Old task 12."))).toBe(true);

  const place = await page.evaluate(() => scrollY);
  await agent.turn("Unwatched", "Unwatched answer.");
  await sees("Unwatched answer.");
  expect(await page.evaluate(() => scrollY)).toBe(place);
  await page.evaluate(() => new Promise((resolve) => [addEventListener("scroll", resolve), scrollTo(0, 1e6)]));
  await agent.turn("Watched", `${"A line.\n\n".repeat(40)}The very end.`);
  await expect.poll(() => isInView(page.getByText("The very end."))).toBe(true);
  await picture("chat-end");

  await open("Changes");
  await sees("1 file, +2 -1");
  await expect.poll(() => page.locator(".added, .removed").allTextContents()).toEqual(["2 -two", "2 +2", "3 +3"]);
  await picture("chat-changes");
  expect(faults).toEqual([]);
});

test("Markdown brings no HTML, picture or link of its own, and a request is never scrolled past", async () => {
  const { agent, page, open, tap, sees, faults, picture, isInView } = await chatting();
  const html = `<img src=x onerror="reportFault('ran')"> <script>reportFault('ran')</script>`;
  const links =
    "[run](javascript:reportFault('ran')) [away](/api/away) [your bank](https://evil.example/pay) https://plain.example/";
  await agent.turn(
    "Try it",
    `${html}\n\n![leak](https://evil.example/secret.png)\n\n${links}\n\n<a href="https://raw.example">raw</a>`,
  );
  await open("shop");
  await sees("[image: leak] (https://evil.example/secret.png)");
  await sees("<script>reportFault('ran')</script>");
  expect(await page.locator(".answer :is(img, script)").count()).toBe(0);
  expect(
    await page
      .locator(".answer a")
      .evaluateAll((all) => all.map(({ href, textContent, rel }) => [href, textContent, rel])),
  ).toEqual([
    ["https://evil.example/pay", "your bank (https://evil.example/pay)", "noopener noreferrer"],
    ["https://plain.example/", "https://plain.example/", "noopener noreferrer"],
  ]);
  await picture("chat-hostile");

  await agent.begin("Push it");
  const decision = agent.hook("PermissionRequest", bash(`${"echo line\n".repeat(80)}git push`)).then(decisionOf);
  const heading = page.getByRole("heading", { name: "Wants to run" });
  await sees("Allow once");
  agent.transcript.answer("Meanwhile, more text.\n\n".repeat(30));
  await sees("Meanwhile");
  expect((await page.getByText("Allow once").boundingBox()).y).toBeGreaterThan(740);
  // The page's clocks tick at any moment, also between the scroll to the button and the tap.
  await page.evaluate(() => setInterval(() => document.body.toggleAttribute("data-tick"), 1));
  await tap("Note…");
  await page.getByLabel("Note").fill("Not to main");
  await page.reload();
  await sees("Meanwhile");
  await expect.poll(() => isInView(heading)).toBe(true);
  await picture("chat-request");
  await tap("Deny with this note");
  expect(await decision).toEqual({ behavior: "deny", message: "Not to main" });
  expect(faults).toEqual([]);
});
