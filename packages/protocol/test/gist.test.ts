import { expect, test } from "vitest";
import { closingQuestion, firstSentence } from "../src/gist.js";

test.each([
  ["Done. Should I drop the old table?", "Should I drop the old table?"],
  ["Done.\n\n**Want me to commit `a_b.ts`?** Let me know.", "Want me to commit a_b.ts?"],
  ["Done.\n\nWhich one, e.g. for dates?\n\n1. Luxon\n2. Day.js\n", "Which one, e.g. for dates?"],
  ["Open points:\n- The cache is kept.\n- Is [v1](https://x.example/?a) still used?", "Is v1 still used?"],
  ["完成了。要提交吗？", "要提交吗？"],
  ["Why did it fail? A race.\n\nIt is fixed.", undefined],
  ["Run this:\n\n```sh\nls file?\n```", undefined],
  ["| Works? |\n|---|\n| yes? |", undefined],
  ["It uses `a?.b` now.", undefined],
  ["Done. Use the `x?` type here.", undefined],
  ['Changes:\n- Handles "what if null?"', undefined],
  ["Done.\n\n_Want me to push it?_", "Want me to push it?"],
  ["Done. Shall I run this?\n\n```sh\nmake\n```", "Shall I run this?"],
  ["Which one?\n\n| a |\n|---|\n| b |\n\nLet me know.", "Which one?"],
  ["", undefined],
])("the closing question of %j is %j", (markdown, question) => expect(closingQuestion(markdown)).toBe(question));

test.each([
  ["## Summary\n\nI moved **the cart** to v1.2 of\n`store.ts`. It works.", "I moved the cart to v1.2 of store.ts."],
  ["**Summary:**\n- Fixed 2 * 3 * 4\n- More", "Fixed 2 * 3 * 4"],
  ["```\ncode. here\n```\nThat is all. Really.", "That is all."],
  ["# Only a heading", "Only a heading"],
  ["| a |\n|---|", "| a | |---|"],
  ["完成了。还有。", "完成了。"],
])("the first sentence of %j is %j", (markdown, sentence) => expect(firstSentence(markdown)).toBe(sentence));
