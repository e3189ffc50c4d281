import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { installHookScript } from "../support/hooks.js";
import { makeUpHistory, PLANTED } from "../support/made-up-history/index.js";
import { startObserver } from "../support/observer.js";
import { standIn } from "../support/stand-in.js";
import { KEYS, openTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { openPhone } from "./support/phone.js";

/** A history in which the planted words lie many turns before their session's end. */
async function withHistory() {
  const scratch = testHome();
  const { planted } = makeUpHistory(scratch, 2);
  const file = `.claude/projects/${readdirSync(scratch.path(".claude/projects")).find((folder) => existsSync(scratch.path(`.claude/projects/${folder}/${planted}.jsonl`)))}/${planted}.jsonl`;
  const later = Array.from({ length: 150 }, (_, index) => ({
    type: "user",
    uuid: `later-${index}`,
    parentUuid: index > 0 ? `later-${index - 1}` : [...scratch.read(file).matchAll(/"uuid":"(.*?)"/g)].at(-1)[1],
    timestamp: new Date(Date.now() - 60_000 + index).toISOString(),
    message: { content: `Later prompt ${index} \x1b]52;c;eA==\x07<b>` },
  }));
  scratch.write(
    file,
    `${scratch.read(file).replace(/[^\n]*$/, "")}${later.map((row) => `${JSON.stringify(row)}\n`).join("")}`,
  );
  installHookScript(scratch);
  const observer = await startObserver(scratch);
  return { scratch, observer };
}

test("H searches as one types and opens a result at its match, and U sums up", async () => {
  const { scratch, observer } = await withHistory();
  await standIn(scratch, "claude").fire("UserPromptSubmit", { prompt: "Go" });
  const usage = { contextTokens: 91, contextWindow: 100, cost: 1.2 };
  await observer.send({ event: "SessionInfo", tool: "claude", session_id: "s1", usage });
  const terminal = await openTerminal(scratch, [], { columns: 80, rows: 24 });
  await terminal.waitFor(/shop .* context 91% *\n[\s\S]*\$1\.20/);
  terminal.press("H");
  await terminal.waitFor(/History[\s\S]*❯[\s\S]*claude +\S+:main/);
  terminal.press("ÖLGEMÄLDE with");
  await terminal.waitFor(/❯.*\n +You: Please paint an Ölgemälde with[^❯]*Search: ÖLGEMÄLDE with/);
  terminal.press(KEYS.tab);
  await terminal.waitFor(/Please paint an Ölgemälde[\s\S]*Later prompt 0/);
  terminal.press(KEYS.escape);
  await terminal.waitFor("Search: ÖLGEMÄLDE with");
  terminal.press(KEYS.escape);
  await terminal.waitFor("1 working");

  terminal.press("U");
  await terminal.waitFor(
    /by day, last 30 days[\s\S]*Total .*\$\d+\.\d\d *\n \d{4}-\d\d-\d\d .*█[\s\S]*estimate at API prices/,
  );
  terminal.press("\t");
  await terminal.waitFor(/by project[\s\S]*café/);
  expect(terminal.text()).toMatch(/PROJECT +INPUT +CACHE READ +WRITE +OUTPUT +TOTAL +COST/);
});

test("the page searches the history, and opens a result at its match", async () => {
  const { scratch } = await withHistory();
  const { page, sees, faults, picture } = await openPhone(scratch);
  await page.getByRole("link", { name: "History" }).tap();
  await sees("codex");
  await page.getByRole("searchbox").fill("strasse");
  await expect.poll(() => page.locator("mark").allTextContents()).toEqual(["Straße"]);
  await picture("history");
  await page.locator("mark").tap();
  await expect.poll(() => page.locator(".matched").allTextContents()).toEqual([expect.stringContaining(PLANTED)]);
  const { y } = await page.locator(".matched").boundingBox();
  expect(y > 0 && y < page.viewportSize().height).toBe(true);
  await picture("history-match");
  await page.goBack();
  await expect.poll(() => page.getByRole("searchbox").inputValue()).toBe("strasse");
  expect(faults).toEqual([]);
});
