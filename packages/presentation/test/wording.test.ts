import { expect, test } from "vitest";
import { patchRows } from "../src/changes.js";
import { parseMarkdown, webAddress } from "../src/markdown.js";
import { nameWithTicket } from "../src/names.js";
import { replyPlan } from "../src/prompts.js";
import { headlinePhrases } from "../src/sessions.js";

test.each([
  ["web:feature/PAY-1234-retry-failed-webhooks", 18, "web:PAY-1234-retr…"],
  ["web:feature/PAY-1234-retry-failed-webhooks", 12, "web:PAY-1234"],
  ["billing-service:someone/fix/48213-rounding", 14, "billing…:48213"],
  ["web:feature/retry-failed-webhooks#1234", 14, undefined],
])("%s in %i columns is %s", (name, length, short) => expect(nameWithTicket(name, length)).toBe(short));

test.each([
  ["https://example.com/a?b", "https://example.com/a?b"],
  ["HTTP://аpple.com", "http://xn--pple-43d.com/"],
  ...[
    "javascript:alert(1)",
    "data:text/html,x",
    "//example.com",
    "/api/away",
    "file:///etc/passwd",
    "https://bank.example@evil.example",
  ].map((href) => [href, undefined]),
])("a link to %s leads to %s", (href, address) => expect(webAddress(href)).toBe(address));

test.each(["*a ", "[", "> ", "- ", "<a ", "`a ``"])("50,000 times %j is left unparsed", (mark) =>
  expect(parseMarkdown(mark.repeat(50_000 / mark.length))).toMatchObject([{ type: "code" }]),
);

test("a patch has numbers where it has hunks, and lines that look like a heading stay", () => {
  const rows = (patch: string) => patchRows(patch).map(({ number, sign, text }) => `${number}${sign}${text}`);
  expect(rows("diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -8,2 +8,2 @@ f()\n a\r\n--- b\n+++ c\n")).toEqual([
    "8 a",
    "9--- b",
    "9+++ c",
  ]);
  expect(rows("diff --git a/a b/a\nBinary files differ\n")).toEqual([]);
  expect(rows("-b\n+B")).toEqual(["-b", "+B"]);
});

test.each([
  [null, "no prompt yet"],
  ["Fix it", "resumed"],
])("a session that has just started, whose last prompt was %s, says %s", (prompt, words) => {
  const session = { state: "idle", reason: "new", prompt, lastMessage: null, requests: [] };
  expect(headlinePhrases(session, 0).map(({ text }) => text)).toEqual([words]);
});

test.each([
  ["Go on", ["prompt"], "It goes now."],
  [" !ls", ["prompt", "command"], "It won't be sent: the agent would take ! as a command."],
  ["/compact", ["queue"], "It won't be sent: the agent would take / as a command."],
  ["/tmp/x is full", ["prompt", "command"], "It won't be sent"],
  ["/compact", ["prompt", "command"], "It runs as a command, once you confirm."],
])("the reply %j, where fleet can %j, is told: %s", (text, actions, words) =>
  expect(replyPlan({ state: "idle", actions }, undefined, text).words).toContain(words),
);
