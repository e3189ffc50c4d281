export const CLOSING_QUESTION = "Should I drop the old table?";

const OPENING = `# Summary

I moved the cart to **SQLite** and kept the \`Cart\` API. See [the guide](https://example.com/guide) — 日本語 too.

| File | Added | Removed | What changed in it, at some length |
|---|--:|--:|---|
| src/cart/store.ts | 120 | 48 | Reads and writes go through prepared statements |
| src/cart/index.ts | 4 | 3 | Exports only |

\`\`\`ts
const cart = await Cart.open({ path: "cart.db", busyTimeout: 5000, journal: "wal", synchronous: "normal" });
\tcart.add("sku-1");  
\`\`\`

`;

const steps = Array.from({ length: 200 }, (_, index) => `- Step ${index + 1} checks one more part of the cart.\n`).join(
  "",
);
const ending = `.\n\nAll tests pass. ${CLOSING_QUESTION}`;

/** 6,000 characters of Markdown, of the kinds that agents write. */
export const LONG_ANSWER = (OPENING + steps).slice(0, 6000 - ending.length) + ending;
