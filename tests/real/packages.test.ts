import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { shellQuote } from "@fleet/system";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { CLI, fleet, run } from "../support/cli.js";
import { runHook } from "../support/hooks.js";
import { notifications } from "../support/notifications.js";
import { fleetOk, listed, startObserver, stopObserverAtEnd } from "../support/observer.js";
import { lintTarball } from "../support/publint.js";
import { blocksOf, commandsOf } from "../support/readme.js";
import { storedValues } from "../support/releases.js";
import { runInTerminal } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";
import { apiReports } from "./support/api-report.js";
import { LIBRARIES } from "./support/packed.js";
import { createTmux } from "./support/tmux.js";

/** Where run.ts has installed the packed libraries and examples. */
const project = process.env.FLEET_PACKED;
const modules = join(project, "node_modules");

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));

function typeCheck(...files: string[]) {
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  const args = ["--noEmit", "--strict", "--module", "nodenext", ...types, ...files];
  return run(testHome(), resolve("node_modules/.bin/tsc"), args, { cwd: project });
}

const readmeOf = (name: string) => join(modules, "@fleet", name, "README.md");

/** Saves the one example of a library's README beside the installed libraries, and returns its path. */
function saveExample(name: string, file = `readme-${name}.mjs`) {
  const examples = blocksOf(readmeOf(name), "js");
  expect(examples).toHaveLength(1);
  writeFileSync(join(project, file), examples[0]);
  return join(project, file);
}

function homeWithFleet() {
  const scratch = testHome();
  scratch.program("fleet", `exec node ${shellQuote(CLI)} "$@"`);
  return scratch;
}

describe("the example in the README of", () => {
  test("protocol prints what its comments say", async () => {
    const example = saveExample("protocol");
    const promised = readFileSync(example, "utf8").match(/(?<=^console\.log.* \/\/ ).+\n/gm);
    expect(await run(testHome(), "node", [example])).toEqual({ code: 0, stdout: promised.join(""), stderr: "" });
  });

  test("adapters is added, and turns hook input into a session", async () => {
    const scratch = homeWithFleet();
    saveExample("adapters", "my-agent.mjs");
    const commands = commandsOf(readmeOf("adapters")).at(-1).join("\n");
    expect(await run(scratch, "sh", ["-ec", commands], { cwd: project })).toMatchObject({ code: 0 });
    expect(await listed(scratch)).toMatchObject([{ id: "my-agent:s1", lastMessage: "All tests pass." }]);
  });

  test("hook-client reports a finished turn", async () => {
    const scratch = testHome();
    expect(await run(scratch, "node", [saveExample("hook-client")])).toEqual({ code: 0, stdout: "", stderr: "" });
    expect(await listed(scratch)).toMatchObject([
      { id: "nightly:build-42", prompt: "Build the release", lastMessage: "Built 3 packages." },
    ]);
  });

  test("observer-core prints a state and its change", async () => {
    const scratch = testHome();
    const observer = await startObserver(scratch);
    const session = { session_id: "s1", cwd: "/src/shop" };
    await observer.send({ event: "SessionStart", ...session });
    const terminal = await runInTerminal(scratch, ["node", saveExample("observer-core")]);
    await terminal.waitFor("shop idle");
    await observer.send({ event: "UserPromptSubmit", ...session });
    expect(await terminal.waitFor("thinking")).toMatch(/^shop idle\n(.*\n)*shop thinking\n/);
  });

  test("terminals brings its own tmux pane to the front", async () => {
    const tmux = createTmux(testHome());
    const [job, elsewhere, screen] = [tmux.openPane(), tmux.openPane(), tmux.openPane()];
    const paneInView = () => tmux.command("list-clients", "-F", "#{pane_id}");
    screen.run(["env", "-u", "TMUX", "tmux", "-S", tmux.socket, "attach", "-t", elsewhere.id]);
    await expect.poll(paneInView).toBe(elsewhere.id);
    job.run(["node", saveExample("terminals")]);
    await job.waitFor("Reached:");
    expect([job.text(), paneInView()]).toEqual([expect.stringContaining("Running in tmux.\nReached: pane."), job.id]);
  });

  test("tui starts an observer, and shows a session until q", async () => {
    const scratch = homeWithFleet();
    stopObserverAtEnd(scratch);
    await run(scratch, "node", [saveExample("hook-client")]);
    const terminal = await runInTerminal(scratch, ["node", saveExample("tui")]);
    await terminal.waitFor("Built 3 packages.");
    terminal.press("q");
    expect(await terminal.exited).toBe(0);
  });
});

test("the example adapter, installed against the packed libraries, shows its session", async () => {
  const scratch = testHome();
  expect(readFileSync(join(modules, "fleet-adapter-acme/index.js"), "utf8").split("\n").length).toBeLessThan(60);
  await fleetOk(scratch, ["adapter", "add", "fleet-adapter-acme"], { cwd: project });
  await fleetOk(scratch, ["hooks", "install", "--tools", "acme"]);
  const [{ command }] = JSON.parse(scratch.read(".acme/settings.json")).hooks.approval;
  const input = { session: "s1", dir: "/src/shop", tool: "shell", command: "npm test" };
  await runHook(scratch, command, JSON.stringify(input));
  const sessions = await listed(scratch);
  expect(sessions).toMatchObject([{ id: "acme:s1", state: "waiting", reason: "permission" }]);
  expect(notifications(scratch)).toHaveLength(1);

  const tool = await run(scratch, join(modules, ".bin/fleet-waiting"), [], { input: JSON.stringify(sessions) });
  expect(tool).toEqual({ code: 0, stdout: "shop (acme): shell: npm test\n", stderr: "" });

  const profile = { name: "work", tool: "acme", model: "big", apiKey: "dummy" };
  scratch.write(".config/claude-code-fleet/models.json", JSON.stringify({ models: [profile] }));
  scratch.program("acme", 'echo "$ACME_KEY $*"');
  expect(await fleetOk(scratch, ["run", "work"])).toBe("dummy --model big\n");
});

test("the example's contract test passes", async () => {
  const args = ["--test-reporter=tap", "contract.test.js"];
  const { code, stdout } = await run(testHome(), "node", args, { cwd: join(modules, "fleet-adapter-acme") });
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/^# pass \d\d/m) });
});

test("every export of every library loads, and its types and its README's example check", async () => {
  const scratch = testHome();
  const entries = readdirSync(join(modules, "@fleet")).flatMap((name) => {
    const { exports } = readJson(modules, "@fleet", name, "package.json");
    const paths = Object.keys(exports).filter((path) => !path.endsWith(".json"));
    return paths.map((path) => `@fleet/${name}${path.slice(1).replace("*", "claude")}`);
  });
  const source = entries.map((entry, index) => `export * as entry${index} from "${entry}";\n`).join("");
  for (const name of ["all.js", "all.ts"]) writeFileSync(join(project, name), source);
  expect(await run(scratch, "node", ["all.js"], { cwd: project })).toEqual({ code: 0, stdout: "", stderr: "" });
  const examples = LIBRARIES.map((name) => saveExample(name, `readme-${name}.ts`));
  expect(await typeCheck("all.ts", ...examples)).toMatchObject({ code: 0, stdout: "" });
});

test.each(LIBRARIES)("@fleet/%s packs clean, with a README of its own and the licence", async (name) => {
  const folder = join(modules, "@fleet", name);
  const { version } = readJson(folder, "package.json");
  expect(await lintTarball(join(project, "tarballs", `fleet-${name}-${version}.tgz`))).toEqual([]);
  expect(readFileSync(join(folder, "README.md"), "utf8")).toMatch(new RegExp(`^# @fleet/${name}\n`));
  expect(readFileSync(join(folder, "LICENSE"), "utf8")).toBe(readFileSync("LICENSE", "utf8"));
});

// After an addition, `npm run test:real -- packages -u` writes the reports anew. A released line may only widen.
test.each(LIBRARIES)("@fleet/%s has the signatures of its API reports", async (name) => {
  // Within node_modules, API Extractor would take the library's own chunks for other packages, and leave them out.
  const copy = join(project, "api", name);
  cpSync(join(modules, "@fleet", name), copy, { recursive: true });
  for (const [file, report] of apiReports(copy, testHome().home))
    await expect(report).toMatchFileSnapshot(resolve("packages", name, "api", file));
});

test("the hook client needs no package of fleet's but the protocol and the adapters", () => {
  const { dependencies } = readJson(modules, "@fleet/hook-client/package.json");
  expect(Object.keys(dependencies).filter((name) => name.startsWith("@fleet/"))).toEqual([
    "@fleet/adapters",
    "@fleet/protocol",
  ]);
});

test("the protocol works from ESM and from CommonJS, with types that tell right from wrong", async () => {
  const use = 'console.log(parseEvent({ event: "Stop", session_id: "s1" })?.session_id);';
  const imported = `import { parseEvent } from "@fleet/protocol";\n${use}`;
  const typed = `${imported}\n// @ts-expect-error\nconst wrong: number | undefined = parseEvent({})?.event;`;
  const required = `const { parseEvent } = require("@fleet/protocol");\n${use}`;
  const files = { "use.mjs": imported, "use.cjs": required, "use.mts": typed, "use.cts": typed };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  for (const name of ["use.mjs", "use.cjs"]) {
    const result = await run(testHome(), "node", ["--no-experimental-require-module", name], { cwd: project });
    expect(result).toEqual({ code: 0, stdout: "s1\n", stderr: "" });
  }
  expect(await typeCheck("use.mts", "use.cts")).toMatchObject({ code: 0, stdout: "" });
});

test("the JSON Schema takes what fleet stores, and refuses what it doesn't", () => {
  const schema = createRequire(join(project, "use.cjs"))("@fleet/protocol/schema.json");
  const ajv = new Ajv2020({ allowUnionTypes: true, schemas: { fleet: schema } });
  const faultsOf = (name: string, value: unknown) => (ajv.validate(`fleet#/$defs/${name}`, value) ? [] : ajv.errors);
  for (const name of Object.keys(schema.$defs)) expect(ajv.getSchema(`fleet#/$defs/${name}`), name).toBeDefined();
  for (const { schema: name, file, value } of storedValues()) expect(faultsOf(name, value), file).toEqual([]);
  expect(faultsOf("FleetEvent", { event: "OfALaterRelease", novel: true })).toEqual([]);
  expect(faultsOf("FleetEvent", { session_id: "s1" })).toMatchObject([{ keyword: "required" }]);
  expect(faultsOf("ConfigFile", { alerts: { bell: "yes" } })).toMatchObject([{ instancePath: "/alerts/bell" }]);
});

test("a change to one library gives every package, the CLI included, the same new version", async () => {
  const scratch = testHome();
  const published = ["apps/fleet", ...LIBRARIES.map((name) => `packages/${name}`)];
  const folders = [".", "tests", "apps/fleet", ...readdirSync("packages").map((name) => `packages/${name}`)];
  const files = ["pnpm-workspace.yaml", ".changeset/config.json", ...folders.map((name) => `${name}/package.json`)];
  for (const file of files) cpSync(file, scratch.path(file));
  scratch.write(".changeset/mend.md", '---\n"@fleet/terminals": patch\n---\n\nMend a jump.\n');
  const [major, minor, patch] = readJson("apps/fleet/package.json").version.split(".").map(Number);
  expect(await run(scratch, resolve("node_modules/.bin/changeset"), ["version"])).toMatchObject({ code: 0 });
  const versions = published.map((folder) => readJson(scratch.path(folder), "package.json").version);
  expect(versions).toEqual(published.map(() => `${major}.${minor}.${patch + 1}`));
});

test("a tarball and a registry's package are installed in fleet's home, with no script run", async () => {
  const scratch = testHome();
  symlinkSync(join(dirname(process.execPath), "npm"), join(scratch.bin, "npm"));
  const manifest = { name: "tiny", version: "1.0.0", scripts: { postinstall: `touch ${scratch.path("ran")}` } };
  scratch.write("package/package.json", JSON.stringify(manifest));
  scratch.write("package/index.js", 'module.exports = { apiVersion: 1, name: "tiny", label: "Tiny", normalize() {} };');
  await run(scratch, "tar", ["czf", "tiny.tgz", "package"]);
  rmSync(scratch.path("package"), { recursive: true });
  const registry = createServer(({ url, headers }, response) => {
    const versions = { "1.0.0": { ...manifest, dist: { tarball: `http://${headers.host}/tiny.tgz` } } };
    if (url === "/tiny") response.end(JSON.stringify({ name: "tiny", "dist-tags": { latest: "1.0.0" }, versions }));
    else if (url === "/tiny.tgz") response.end(readFileSync(scratch.path("tiny.tgz")));
    else response.writeHead(404).end("{}");
  });
  await new Promise((ready) => registry.listen(0, "127.0.0.1", ready));
  scratch.defer(() => registry.close());
  scratch.env.npm_config_registry = `http://127.0.0.1:${registry.address().port}`;
  const kept = () => readdirSync(join(scratch.fleetHome, "adapters")).filter((name) => name.startsWith("package-"));

  for (const source of ["tiny.tgz", "tiny"]) await fleetOk(scratch, ["adapter", "add", source]);
  expect(await fleet(scratch, ["adapter", "add", "absent"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("404"),
  });
  const adapters = JSON.parse(await fleetOk(scratch, ["adapter", "list", "--json"]));
  expect(adapters.at(-1)).toMatchObject({ name: "tiny", source: "tiny", version: "1.0.0", problem: null });
  expect([kept().length, existsSync(scratch.path("ran"))]).toEqual([1, false]);
  await fleetOk(scratch, ["adapter", "remove", "tiny"]);
  expect(kept()).toEqual([]);
});
