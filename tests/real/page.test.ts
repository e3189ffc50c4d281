import { expect, test } from "vitest";
import { crowd } from "../support/crowd.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { askingAgent, bash } from "../support/requests.js";
import { testHome } from "../support/test-home.js";
import { openPhone, startWeb } from "./support/phone.js";
import { startSshd } from "./support/sshd.js";

async function asking() {
  const scratch = testHome();
  const agent = await askingAgent(scratch);
  return { scratch, ...agent, ...(await openPhone(scratch)) };
}

/** Runs in the page: presses Allow in the very frame in which `text` first shows. */
const pressOnSight = (text: string) => ({
  wasInert: new Promise((resolve) => {
    const watch = new MutationObserver(() => {
      const allow = [...document.querySelectorAll("button")].find((each) => each.textContent === "Allow once");
      if (!allow || !document.body.textContent.includes(text)) return;
      watch.disconnect();
      queueMicrotask(() => {
        resolve(allow.matches(":disabled"));
        allow.click();
      });
    });
    watch.observe(document.body, { subtree: true, childList: true, characterData: true });
  }),
});

test("each kind of request is shown whole and as text, and gets the answer that was tapped", async () => {
  const { observer, ask, page, button, tap, open, sees, faults, picture } = await asking();
  await sees("fleet");
  const onArrival = await page.evaluateHandle(pressOnSight, "git push");
  const push = await ask(bash("git push origin main"));
  expect(await onArrival.evaluate(({ wasInert }) => wasInert)).toBe(true);

  await button("Allow once").tap({ trial: true });
  const others = crowd(10).map((event) => ({ ...event, session_id: `other-${event.session_id}` }));
  // Alone, so that its row first shows above the button, and not among those at work.
  const question = others.find(({ request_kind }) => request_kind === "question");
  const onMove = await page.evaluateHandle(pressOnSight, "web-1");
  await observer.send(question);
  expect(await onMove.evaluate(({ wasInert }) => wasInert)).toBe(true);
  await observer.send(...others.filter(({ session_id }) => session_id !== question.session_id));
  await expect
    .poll(() => page.locator("h2").allTextContents())
    .toEqual(["Needs you 4", "Done, not seen 2", "Working 3", "Idle 1"]);
  await button("Allow once").tap({ trial: true });
  await picture("queue");
  await tap("Note…");
  await page.getByLabel("Note").fill("Open a pull request");
  await tap("Deny with this note");
  expect(await push.decision).toEqual({ behavior: "deny", message: "Open a pull request" });
  await push.finish();

  const harmless = `echo ${"fine ".repeat(80)}`;
  const markup = '<img src=x onerror="reportFault(1)"> $(x)';
  const hostile = await ask(bash(`${harmless}\nrm -r \u202ebuild\u200b ${markup} \x1b]52;c;eA==\x07`));
  // The queue has only its first words, and so no way to allow it.
  await sees("Bash: echo fine");
  expect(await button("Allow once").count()).toBe(0);
  await open("shop");
  await button("Allow once").tap({ trial: true });
  const command = page.locator("pre");
  expect(await command.textContent()).toBe(
    `${harmless}↵\nrm -r ⟨U+202E⟩build⟨U+200B⟩ ${markup} ⟨U+001B⟩]52;c;eA==⟨U+0007⟩`,
  );
  const [text, allow] = [await command.boundingBox(), await button("Allow once").boundingBox()];
  expect(allow.y).toBeGreaterThan(text.y + text.height);
  expect(
    await command.evaluate((pre) => [pre.scrollWidth - pre.clientWidth, pre.scrollHeight - pre.clientHeight]),
  ).toEqual([0, 0]);
  expect(await page.locator("img").count()).toBe(0);
  await picture("command");
  await tap("Deny");
  expect(await hostile.decision).toMatchObject({ behavior: "deny" });
  await hostile.finish();

  const options = [{ label: "Red", description: "As in the logo" }, { label: "Blue" }];
  const questions = [
    { question: "Which colour?", options },
    { question: "Which themes?", options, multiSelect: true },
  ];
  const asked = await ask({ tool_name: "AskUserQuestion", tool_input: { questions } });
  await page.getByRole("radio", { name: "Red" }).tap();
  await page.getByLabel("Your own words").first().fill("Teal");
  expect(await button("Answer").isDisabled()).toBe(true);
  for (const name of ["Red", "Blue"]) await page.getByRole("checkbox", { name }).tap();
  await picture("questions");
  await tap("Answer");
  expect((await asked.decision).updatedInput.answers).toEqual({
    "Which colour?": "Teal",
    "Which themes?": "Red, Blue",
  });
  await asked.finish();

  const change = {
    file_path: "/etc/shop.conf",
    old_string: "port = 80\ntls = off",
    new_string: "port = 443\ntls = on",
  };
  const edit = await ask({ tool_name: "Edit", tool_input: change });
  const plan = await ask({
    tool_name: "ExitPlanMode",
    tool_input: { plan: "# Plan\n1. Split the parser.\n2. Test it." },
  });
  for (const shown of ["outside the project", "+port = 443", "2. Test it."]) await sees(shown);
  await button("Approve").tap({ trial: true });
  await picture("edit-and-plan");
  expect(await page.getByRole("radio", { name: "manually approve edits" }).isChecked()).toBe(true);
  await page.getByRole("radio", { name: "auto-accept edits" }).tap();
  await tap("Approve");
  expect(await plan.decision).toMatchObject({ behavior: "allow", updatedPermissions: [{ mode: "acceptEdits" }] });
  await sees("Approval sent.");
  await tap("Deny");
  expect(await edit.decision).toMatchObject({ behavior: "deny" });

  await open("Sessions");
  await open("docs-4");
  await tap("Mark seen");
  await expect.poll(async () => (await observer.list()).find(({ name }) => name === "docs-4").seen).toBe(true);
  await page.getByText("Marked as seen.").waitFor({ state: "hidden" });
  await page.getByRole("switch", { name: "Away" }).tap();
  await expect.poll(async () => (await observer.call("status", {})).away).toBe(true);
  expect(faults).toEqual([]);
}, 240_000);

test("each request and each screen starts at its top, and a file is shown as it is now", async () => {
  const { scratch, observer, ask, page, button, tap, open, sees, picture } = await asking();
  await observer.send(...crowd(30).map((event) => ({ ...event, session_id: `other-${event.session_id}` })));
  const long = (word: string) => ask(bash(`echo ${word}\n`.repeat(150)));
  const topOf = async (text: string) => (await page.locator("pre", { hasText: text }).boundingBox()).y;
  const first = await long("first");
  await open("shop");
  await tap("Allow once");
  expect(await first.decision).toEqual({ behavior: "allow" });
  const second = await long("second");
  await sees("echo second");
  await first.finish();
  await page.getByText("Approval sent.").waitFor({ state: "detached" });
  expect(await topOf("echo second")).toBeGreaterThan(0);
  expect((await button("Allow once").boundingBox()).y).toBeGreaterThan(page.viewportSize().height);
  await tap("Deny");
  await second.finish();

  scratch.write("notes", "old\n".repeat(150));
  const write = await ask({ tool_name: "Write", tool_input: { file_path: scratch.path("notes"), content: "new\n" } });
  await sees("1 added, 150 removed");
  await picture("overwrite");
  await button("Allow once").tap({ trial: true });
  scratch.write("notes", "old\n".repeat(160));
  await sees("1 added, 160 removed");
  expect(await topOf("160 -old")).toBeGreaterThan(0);
  await tap("Allow once");
  expect(await write.decision).toEqual({ behavior: "allow" });

  await page.goBack();
  await sees("Needs you");
  expect(await page.evaluate(() => scrollY)).toBe(0);
}, 240_000);

test("it takes no answer while out of date, comes back by itself, and says what to do about an old link", async () => {
  const { scratch, observer, ask, page, url, button, sees, faults, picture } = await asking();
  await sees("No sessions");
  // As after sleep: the connection stays open, and nothing comes.
  process.kill(observer.pid, "SIGSTOP");
  await sees("Out of date").finally(() => process.kill(observer.pid, "SIGCONT"));
  await ask(bash("git push"));
  await button("Allow once").tap({ trial: true });
  expect(page.url()).toBe(`${url}/`);
  await page.reload();
  await button("Allow once").tap({ trial: true });

  await observer.kill();
  await sees("Out of date");
  expect(await page.locator("button:enabled").count()).toBe(0);
  await picture("out-of-date");
  await (await startObserver(scratch)).send(...crowd(1));
  await sees("api-0");
  expect(await page.getByText("Out of date").count()).toBe(0);

  const { token } = await startWeb(scratch, "--rotate");
  await sees("link no longer works");
  expect(await page.getByText("api-0").count()).toBe(0);
  await picture("old-link");
  await page.goto(`${url}/#${token}`);
  await sees("api-0");
  expect(page.url()).toBe(`${url}/`);
  expect(faults).toEqual([]);
}, 240_000);

test("a request on another machine takes no answer while that is out of reach", async () => {
  const [far, near] = [testHome(), testHome()];
  const [{ ask }, sshd] = await Promise.all([askingAgent(far), startSshd(near, far), startObserver(near)]);
  await fleetOk(near, ["host", "add", "devbox"]);
  const { page, button, tap, open, sees, picture } = await openPhone(near);
  const push = await ask(bash("git push"));
  await open("devbox/shop");
  await sees("Turns");
  await button("Allow once").tap({ trial: true });

  sshd.cut();
  await sees("devbox is out of reach");
  expect(await page.locator("main button:enabled").count()).toBe(0);
  await picture("out-of-reach");
  await sshd.start();
  await tap("Allow once");
  expect(await push.decision).toEqual({ behavior: "allow" });
}, 240_000);
