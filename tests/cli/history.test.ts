import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { listFolder } from "@fleet/system";
import { expect, test } from "vitest";
import { CLI, fleet } from "../support/cli.js";
import { entriesUnder, filesHolding } from "../support/hooks.js";
import { makeUpHistory, PLANTED } from "../support/made-up-history/index.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";
import { until } from "../support/until.js";

const CACHE = ".config/claude-code-fleet/cache/history";
const RATES = ".config/claude-code-fleet/cache/rates.json";
const FILE = ".claude/projects/-src-shop/aaaaaaaa-1.jsonl";

const jsonOf = async (scratch, args: string[], env = {}) =>
  JSON.parse(await fleetOk(scratch, [...args, "--json"], { env }));
const byTool = async (scratch) =>
  Object.fromEntries((await jsonOf(scratch, ["usage", "--by", "tool"])).rows.map((row) => [row.key, row]));

/** One turn of Claude Code, as its transcript has it. */
function turn(
  id: string,
  prompt: string,
  { model = "claude-sonnet-4-6", at = new Date().toISOString(), ...usage } = {},
) {
  const place = { cwd: "/src/shop", gitBranch: "fix", timestamp: at };
  const message = {
    id,
    model,
    content: [{ type: "text", text: `Answer ${id}` }],
    usage: { input_tokens: 1_000_000, ...usage },
  };
  return [
    { type: "user", uuid: `${id}-u`, parentUuid: null, message: { content: prompt }, ...place },
    { type: "assistant", uuid: id, parentUuid: `${id}-u`, message, ...place },
  ]
    .map((row) => `${JSON.stringify(row)}\n`)
    .join("");
}

test.each([1, 2, 3])(
  "each request of a made-up history counts once, read anew and from the cache (seed %i)",
  async (seed) => {
    const scratch = testHome();
    // The last is large enough for the workers.
    const { truth } = makeUpHistory(scratch, seed * 4, seed);
    const first = await byTool(scratch);
    expect(first).toMatchObject(truth);
    expect(await byTool(scratch)).toEqual(first);
    const { rows, total, skipped } = await jsonOf(scratch, ["usage", "--by", ["day", "project", "session"][seed - 1]]);
    expect([rows.reduce((sum, row) => sum + row.total, 0), total.total, skipped]).toEqual([
      truth.claude.total + truth.codex.total,
      total.total,
      0,
    ]);
    expect(total.unpriced.models).toEqual([]);
  },
);

test("a search takes any letter case and script, leaves out what nobody said, and its id opens the conversation", async () => {
  const scratch = testHome();
  const { planted } = makeUpHistory(scratch, 2);
  for (const words of ["ÖLGEMÄLDE", "o\u0308lgema\u0308lde  WITH", "strasse in οδοσ"])
    expect(await jsonOf(scratch, ["history", words]), words).toMatchObject([
      { id: `claude:${planted}`, match: expect.stringContaining(PLANTED), matchIn: "prompt" },
    ]);
  expect(await jsonOf(scratch, ["history", "Hidden instructions"])).toEqual([]);
  const all = await jsonOf(scratch, ["history"]);
  expect(all.map(({ updatedAt }) => updatedAt)).toEqual(
    all
      .map(({ updatedAt }) => updatedAt)
      .sort()
      .reverse(),
  );
  expect(new Set((await jsonOf(scratch, ["history", "--tool", "codex"])).map(({ tool }) => tool))).toEqual(
    new Set(["codex"]),
  );
  for (const [command, flag, tool, agent] of [
    ["history", "--limit=99", "--tool=codex", "--agent=codex"],
    ["usage", "--all", "--by=tool", "--by=agent"],
  ])
    expect(await jsonOf(scratch, [command, flag, agent])).toEqual(await jsonOf(scratch, [command, flag, tool]));
  expect(await jsonOf(scratch, ["history", "--since", "1h"])).toEqual([]);

  const [, shortId] = /\n(\S+) +claude .*\n +You: Please paint/.exec(await fleetOk(scratch, ["history", "gemälde"]));
  expect(await fleetOk(scratch, ["log", shortId, "--turns", "1"])).toContain(PLANTED);
  await startObserver(scratch);
  const codex = all.find(({ tool }) => tool === "codex");
  expect(await fleetOk(scratch, ["last", codex.id])).not.toBe("");
});

test("costs follow the list and the user's prices, and an unknown one is never 0", async () => {
  const hourly = { cache_creation_input_tokens: 1_000_000, cache_creation: { ephemeral_1h_input_tokens: 500_000 } };
  const scratch = testHome({ files: { [FILE]: turn("a", "One", hourly) + turn("b", "Two", { model: "homemade" }) } });
  const report = () => jsonOf(scratch, ["usage", "--by", "model"]);
  expect(await report()).toMatchObject({
    rows: [
      { key: "claude-sonnet-4-6", cost: 3 + 3.75 / 2 + 6 / 2 },
      { key: "homemade", cost: null },
    ],
    total: { cost: 7.875, unpriced: { models: ["homemade"], tokens: 1_000_000 } },
  });
  const { stdout, stderr } = await fleet(scratch, ["usage", "--by", "model"]);
  expect(stdout).toMatch(/homemade .* unknown +█+\nTotal .* \$7\.88\+\n/);
  expect(stderr).toMatch(/estimate at API prices.*leaves out 1\.0M tokens of homemade/);

  scratch.write(".config/claude-code-fleet/prices.json", '\ufeff{"homemade": {"input": 2, "output": 4}}\r\n');
  expect((await report()).total).toMatchObject({ cost: 9.875, unpriced: { models: [] } });
  scratch.write(".config/claude-code-fleet/prices.json", '{"homemade": {"input": "$2", "output": 4}}');
  expect((await fleet(scratch, ["usage"])).stderr).toMatch(/prices\.json.*homemade.*dollars/s);
});

test("a model that only the second list has is priced, with its hourly cache and its tiers", async () => {
  const hourly = { cache_creation_input_tokens: 1_000_000, cache_creation: { ephemeral_1h_input_tokens: 500_000 } };
  const turns = [
    turn("a", "One", { model: "claude-opus-5-6", ...hourly }),
    turn("b", "Large", { model: "gpt-6.2-sol" }),
    turn("c", "Small", { model: "gpt-6.2-sol", input_tokens: 100_000 }),
  ];
  const scratch = testHome({ files: { [FILE]: turns.join("") } });
  expect((await jsonOf(scratch, ["usage", "--by", "model"])).rows).toMatchObject([
    { key: "claude-opus-5-6", cost: 4 + 5 / 2 + 8 / 2 },
    { key: "gpt-6.2-sol", cost: 4.2 },
  ]);
});

test("rates that were looked up give way to a new model, an earlier day, the user's price and another list", async () => {
  // This model's long requests cost double until March 2026.
  const scratch = testHome({ files: { [FILE]: turn("a", "One", { at: "2026-06-01T12:00:00Z" }) } });
  const cost = async () => (await jsonOf(scratch, ["usage", "--all"])).total.cost;
  expect([await cost(), await cost()]).toEqual([3, 3]);
  appendFileSync(scratch.path(FILE), turn("b", "Two", { at: "2026-03-01T12:00:00Z" }));
  expect(await cost()).toBe(3 + 6);
  appendFileSync(scratch.path(FILE), turn("c", "Three", { model: "claude-opus-5" }));
  expect(await cost()).toBe(3 + 6 + 5);

  const kept = readFileSync(scratch.path(RATES), "utf8").replace('"input":5,', '"input":50,');
  scratch.write(RATES, kept);
  expect(await cost()).toBe(3 + 6 + 50);
  for (const stale of [kept.replace('"version":"', '"version":"older'), kept.slice(0, 100)]) {
    scratch.write(RATES, stale);
    expect(await cost()).toBe(3 + 6 + 5);
  }
  scratch.write(".config/claude-code-fleet/prices.json", '{"claude-opus-5": {"input": 1, "output": 1}}');
  expect(await cost()).toBe(3 + 6 + 1);
});

test("a long conversation is searched to its end, and a title in any script is shown", async () => {
  const turns = Array.from({ length: 1500 }, (_, index) => turn(`t${index}`, `नमस्ते 👍 ${"word ".repeat(20)}${index}!`));
  const scratch = testHome({ files: { [FILE]: turns.join("") } });
  expect(await byTool(scratch)).toMatchObject({ claude: { requests: 1500 } });
  expect(await byTool(scratch)).toMatchObject({ claude: { requests: 1500 } });
  expect(await fleetOk(scratch, ["history", "word 1499!"])).toMatch(/shop:fix +नमस्ते 👍 word.*\n +You: .*word 1499!\n/);
});

test("days are the user's local ones", async () => {
  const scratch = testHome({ files: { [FILE]: turn("a", "Late", { at: "2026-03-01T18:20:00Z" }) } });
  const dayIn = async (TZ: string) => (await jsonOf(scratch, ["usage", "--all"], { TZ })).rows[0].key;
  expect([await dayIn("Asia/Kathmandu"), await dayIn("Asia/Kolkata")]).toEqual(["2026-03-02", "2026-03-01"]);
  expect((await jsonOf(scratch, ["usage", "--since", "2026-03-02"], { TZ: "UTC" })).rows).toEqual([]);
});

test("the cache is private, reads only what is new, notices a rewrite, and forgets what the agent deletes", async () => {
  const padding = `${JSON.stringify({ type: "note", text: "x".repeat(5000) })}\n`;
  const start = padding + turn("a", "First secret") + padding;
  const scratch = testHome({ files: { [FILE]: start } });
  const has = async (words: string) => (await jsonOf(scratch, ["history", words])).length > 0;
  expect(await has("first secret")).toBe(true);
  expect(entriesUnder(scratch.path(CACHE)).map(({ fullPath }) => statSync(fullPath).mode & 0o777)).toEqual([0o600]);

  // Only a reader that went through the middle again would see this change.
  const second = turn("b", "Second secret");
  scratch.write(FILE, start.replace("First", "Other") + second.slice(0, 50));
  expect([await has("first secret"), await has("second")]).toEqual([true, false]);
  appendFileSync(scratch.path(FILE), second.slice(50));
  expect([await has("second"), (await byTool(scratch)).claude.requests]).toEqual([true, 2]);

  scratch.write(FILE, turn("c", "Rewritten") + start.replace("First", "Other") + second);
  expect([await has("first secret"), await has("rewritten")]).toEqual([false, true]);
  rmSync(scratch.path(FILE));
  expect([await has("rewritten"), filesHolding(scratch.fleetHome, "secret")]).toEqual([false, []]);
});

test("a kill, two commands at once, a damaged cache and no cache all give the same totals", async () => {
  const scratch = testHome();
  const { truth } = makeUpHistory(scratch, 10);
  const killed = spawn(process.execPath, [CLI, "usage"], { env: scratch.env, stdio: "ignore" });
  const exited = once(killed, "exit");
  await until("the first digest", () => listFolder(scratch.path(CACHE)).length > 0);
  killed.kill("SIGKILL");
  await exited;
  expect(await Promise.all([byTool(scratch), byTool(scratch)])).toMatchObject([truth, truth]);

  for (const [index, name] of readdirSync(scratch.path(CACHE)).slice(0, 6).entries())
    truncateSync(scratch.path(`${CACHE}/${name}`), index * 150);
  expect(await byTool(scratch)).toMatchObject(truth);
  await fleetOk(scratch, ["config", "set", "history.cache", "false"]);
  expect(await byTool(scratch)).toMatchObject(truth);
  expect([CACHE, RATES].filter((path) => existsSync(scratch.path(path)))).toEqual([]);
});

test("a damaged or unknown file is counted, and the rest is read", async () => {
  const scratch = testHome({
    files: {
      [FILE]: `${turn("a", "One")}\0\0 not JSON\n${turn("b", "Two")}`,
      ".codex/archived_sessions/rollout-1-b.jsonl": '{"format":"of tomorrow"}\n',
      ".local/share/opencode/opencode.db": "no database",
    },
  });
  expect(await jsonOf(scratch, ["usage"])).toMatchObject({ total: { requests: 2 }, skipped: 3 });
  expect((await fleet(scratch, ["history"])).stderr).toBe("3 files could be read only in part or not at all.\n");
});

test("a second account's folder is read once fleet has met it, and only once by way of a link", async () => {
  const scratch = testHome({
    files: { [FILE]: turn("a", "At home"), "work/projects/-x/bbbbbbbb-2.jsonl": turn("b", "At work") },
  });
  await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", "claude"], {
    env: { CLAUDE_CONFIG_DIR: scratch.path("work") },
  });
  symlinkSync(".claude", scratch.path("link"));
  const found = await jsonOf(scratch, ["history"], { CLAUDE_CONFIG_DIR: scratch.path("link") });
  expect(found.map(({ title, project, branch }) => `${title} ${project}:${branch}`).sort()).toEqual([
    "At home shop:fix",
    "At work shop:fix",
  ]);
  expect(readdirSync(scratch.path(CACHE))).toHaveLength(2);
  expect(await fleetOk(scratch, ["last", "bbbbbbbb"])).toBe("Answer b\n");
});
