import { existsSync, rmSync } from "node:fs";
import { describe, test } from "vitest";
import { fleet } from "../../support/cli.js";
import { claudeInput, fireHook, SILENT } from "../../support/hooks.js";
import { notifications } from "../../support/notifications.js";
import { fleetOk, listed, startObserver } from "../../support/observer.js";
import { createScratch } from "../../support/scratch.js";

const source = (members = "", before = "") => `${before}
export default {
  apiVersion: 1, name: "acme", label: "Acme",
  hooks: { file: ({ home }) => home + "/acme.json", events: [{ name: "ask", role: "turn" }], entry: (command) => ({ command }) },
  normalize({ payload: { id, fail } }) {
    if (fail) throw new Error("bad day");
    return id && [{ event: "Request", request_kind: "question", session_id: id, cwd: "/src/shop", summary: "Which?" }];
  },
  ${members}
};`;
const SETTINGS = '{ "theme": "dark" }\n';

function setUp({ onTestFinished }, text = source()) {
  const scratch = createScratch({ files: { "acme.mjs": text, "acme.json": SETTINGS } });
  onTestFinished(scratch.dispose);
  return {
    scratch,
    async connect() {
      await fleetOk(scratch, ["adapter", "add", "acme.mjs"]);
      await fleetOk(scratch, ["hooks", "install", "--tools", "acme,claude"]);
    },
    ask: (fields) => fireHook(scratch, "acme", "ask", JSON.stringify(fields)),
    ids: async () => (await listed(scratch)).map(({ id }) => id).sort(),
    async diagnosis() {
      const { findings } = JSON.parse((await fleet(scratch, ["doctor", "--json"])).stdout);
      return findings.filter(({ section }) => section === "adapters").map(({ level, text }) => `${level}: ${text}`);
    },
  };
}

describe.concurrent("custom adapters", { timeout: 90_000 }, () => {
  test("one alerts with no observer, whatever it prints or leaves running, and goes with its hooks", async (context) => {
    const { expect } = context;
    const noise = 'console.log("hello"); setInterval(() => {}, 1000); Promise.reject(new Error("stray"));';
    const { scratch, connect, ask, ids, diagnosis } = setUp(context, source("", noise));
    await connect();
    expect(await ask({ id: "1" })).toEqual(SILENT);
    expect(notifications(scratch)).toMatchObject([{ body: expect.stringContaining("Which?") }]);
    expect(await ids()).toEqual(["acme:1"]);
    expect(await diagnosis()).toEqual([`ok: ${scratch.path("acme.mjs")}`]);

    scratch.write("rival.mjs", source());
    expect((await fleet(scratch, ["adapter", "add", "rival.mjs"])).stderr).toMatch(/"acme" is taken by .*acme\.mjs/);
    await fleetOk(scratch, ["adapter", "remove", "acme"]);
    expect(scratch.read("acme.json")).toBe(SETTINGS);
    expect(await fleetOk(scratch, ["adapter", "list"])).not.toContain("acme");
  });

  test("a running observer takes one up, and outlives its faults", async (context) => {
    const { expect } = context;
    const throwing = 'processRole(argv) { if (argv.length > 1) throw new Error("bad day"); }';
    const { scratch, connect, ask, ids, diagnosis } = setUp(context, source(throwing));
    await startObserver(scratch);
    await connect();
    await ask({ id: "1", fail: true });
    await ask({ id: "2" });
    await fireHook(scratch, "claude", "SessionStart", claudeInput("SessionStart"));
    await expect.poll(ids).toEqual(["acme:2", "claude:s1"]);
    await expect.poll(() => notifications(scratch)).toHaveLength(1);
    const status = JSON.parse(await fleetOk(scratch, ["observer", "status", "--json"]));
    expect([status.running, status.faults]).toEqual([true, {}]);
    expect(await diagnosis()).toEqual([expect.stringMatching(/^fault: \w+ failed: bad day/)]);
  });

  test.for([
    ["is missing", undefined],
    ["process.exit was called", "process.exit(0);"],
    ["took over 5 s", "for (;;);"],
  ])("one of which the doctor says '%s' harms nothing else", async ([words, text], context) => {
    const { expect } = context;
    const { scratch, connect, ask, ids, diagnosis } = setUp(context);
    await connect();
    if (text) scratch.write("acme.mjs", text);
    else rmSync(scratch.path("acme.mjs"));
    expect(await ask({ id: "1" })).toEqual(SILENT);
    await fireHook(scratch, "claude", "SessionStart", claudeInput("SessionStart"));
    expect(await ids()).toEqual(["claude:s1"]);
    expect(await diagnosis()).toEqual([expect.stringContaining(words)]);
    expect(await fleetOk(scratch, ["hooks", "status"])).toContain(words);
    await fleetOk(scratch, ["hooks", "remove"]);
    expect(scratch.read("acme.json")).toBe(SETTINGS);
  });

  test("one that release 0.1 let in with a slip goes on working, and the doctor names the slip", async (context) => {
    const { scratch, connect, ask, ids, diagnosis } = setUp(context);
    await connect();
    scratch.write("acme.mjs", source().replace('"turn"', '"reqest"'));
    await ask({ id: "1" });
    context.expect(await ids()).toEqual(["acme:1"]);
    context.expect(await diagnosis()).toEqual([context.expect.stringContaining("hooks.events.0.role")]);
  });

  test("remove takes away the extension of one that has gone missing", async (context) => {
    const hooks = 'hooks: { file: ({ home }) => home + "/fleet.js", events: [{ name: "ask" }], source: "export {};" }';
    const { scratch, connect } = setUp(context, source(hooks));
    await connect();
    context.expect(scratch.read("fleet.js")).toContain("export {};");
    rmSync(scratch.path("acme.mjs"));
    await fleetOk(scratch, ["adapter", "remove", "acme"]);
    context.expect(existsSync(scratch.path("fleet.js"))).toBe(false);
  });

  test.for([
    ["no default export", "export const adapter = {};"],
    ["apiVersion: must be 1", source("apiVersion: 2")],
    ["reserved", source('name: "done"')],
    ["taken by a built-in", source('name: "claude"')],
    ['"exec" is taken', source('name: "exec"')],
    ["summarize failed: no", source('summarize() { throw new Error("no"); }')],
    ["hooks.events.0.role: Invalid option", source().replace('"turn"', '"reqest"')],
    ["evidence.sharedLog.file: must be a function", source("evidence: { sharedLog: {} }")],
    ["evidence.sharedLog.read failed", source('evidence: { sharedLog: { file: () => "/log", read: () => 1 } }')],
    ["evidence: must be an object", source("evidence: true")],
    ["must not be async", source("async normalize() {}")],
    ["top-level await", source("", "await new Promise(() => {});")],
  ])("add refuses with '%s'", async ([words, text], context) => {
    const { scratch } = setUp(context, text);
    const { code, stderr } = await fleet(scratch, ["adapter", "add", "acme.mjs"]);
    context.expect({ code, stderr }).toEqual({ code: 1, stderr: context.expect.stringContaining(words) });
    context.expect(existsSync(scratch.fleetHome)).toBe(false);
  });
});
