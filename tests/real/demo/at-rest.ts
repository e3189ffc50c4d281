import { edit, say } from "../support/model/steps.js";
import { bash, drivers, read, replace, run, type Scene, view } from "./scene.js";

const STORE = `import { readFileSync, writeFileSync } from "node:fs";

export class CartStore {
  load(id: string): Item[] {
    return JSON.parse(readFileSync(\`carts/\${id}.json\`, "utf8"));
  }
}
`;

const CART_ANSWER = `## The cart is in SQLite

\`CartStore\` keeps its API, so **no caller had to change**. All 58 tests pass.

| File | Change |
|---|---|
| src/store.ts | Reads through one prepared statement |
| migrations/007_cart.sql | The new table, indexed by cart |

To bring the old carts over, run this once:

\`\`\`sh
npm run migrate -- --import carts/
\`\`\`

Should I delete the old JSON files?`;

export const AT_REST: Scene[] = [
  {
    driver: drivers.claude,
    name: "shop:main",
    title: "Move the cart to SQLite",
    files: { "src/store.ts": STORE },
    programs: { npm: "echo 'Tests  58 passed (58)'" },
    prompt: "Move the cart to SQLite and keep its API.",
    steps: (cwd) => [
      read(`${cwd}/src/store.ts`),
      edit(
        `${cwd}/migrations/007_cart.sql`,
        "create table item (cart text, sku text, count integer);\ncreate index on item (cart);\n",
      ),
      replace(
        `${cwd}/src/store.ts`,
        'import { readFileSync, writeFileSync } from "node:fs";',
        'import { db } from "./db.js";\n\nconst items = db.prepare("select sku, count from item where cart = ?");',
      ),
      replace(`${cwd}/src/store.ts`, STORE.split("\n")[4].trim(), "return items.all(id);"),
      bash("npm test", "Run the tests"),
      say(CART_ANSWER),
    ],
    takes: { "npm test": 31 },
    end: /^Stop /,
    ago: 460,
  },
  {
    driver: drivers.claude,
    name: "支付服务:退款",
    title: "部分退款",
    files: { "src/refund.ts": "export const refund = (order) => gateway.refund(order.total);\n" },
    programs: { npm: "echo 41 passed" },
    prompt: "重写退款流程，支持部分退款。",
    steps: (cwd) => [
      read(`${cwd}/src/refund.ts`),
      replace(`${cwd}/src/refund.ts`, "(order) => gateway.refund(order.total)", "(amount) => gateway.refund(amount)"),
      edit(`${cwd}/test/refund.test.ts`, 'test("部分退款", () => expect(refund(30)).resolves.toBe(30));\n'),
      bash("npm test", "运行测试"),
      say("Refund flow rebuilt, 41 tests pass. 现在支持部分退款。"),
    ],
    takes: { "npm test": 44 },
    end: /^Stop /,
    ago: 390,
  },
  {
    driver: drivers.copilot,
    name: "docs:main",
    title: "Guides for API v2",
    files: { "openapi.yaml": "openapi: 3.1.0\n" },
    programs: { npm: "echo ok" },
    prompt: "Bring the guides up to date with version 2 of the API.",
    steps: (cwd) => [
      view(`${cwd}/openapi.yaml`),
      ...["tokens", "paging", "webhooks"].map((page) => edit(`${cwd}/${page}.md`, `# Version 2: ${page}\n`)),
      run("npm run check-links"),
      say("Updated 3 pages. Shall I go on with the tutorials?"),
    ],
    takes: { "npm run check-links": 21 },
    end: /^agentStop/,
    ago: 150,
  },
  {
    driver: drivers.codex,
    name: "db:main",
    title: "Index the orders",
    programs: { dbmate: "echo Applied" },
    prompt: "Index orders by customer, without locking the table.",
    steps: (cwd) => [
      edit(`${cwd}/migrations/042_orders.sql`, "create index concurrently on orders (customer_id);\n"),
      run("dbmate up"),
      say("Migration applied. The lookup now uses the index."),
    ],
    takes: { "dbmate up": 73 },
    end: /^Stop /,
    ago: 4100,
    seen: true,
  },
  { driver: drivers.claude, name: "site:main", end: /^SessionStart/, ago: 7500 },
];
