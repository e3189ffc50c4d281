import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLI, fleet } from "../support/cli.js";
import { fleetOk, listed } from "../support/observer.js";
import { createScratch, type Scratch } from "../support/scratch.js";
import { until } from "../support/until.js";
import { attachAgent } from "./support/agent.js";
import { AGENTS, claude, codex, codexDaemon, type Driver } from "./support/drivers/index.js";
import { type Model, startModel } from "./support/model/server.js";
import { say, shellWithApproval } from "./support/model/steps.js";
import { processTree } from "./support/processes.js";
import { createStage } from "./support/stage.js";

/** Where `grok login` files a login. */
const GROK_ACCOUNT = "https://auth.x.ai::b1a00492-073a-47ea-816f-4c329264a828";
const KEY = "profile-secret";
const MODELS = { claude: "profile-model", codex: "gpt-6-sol", grok: "profile-model", copilot: "mock-model-of-profile" };

/** The user's own set-up, beyond the driver's. Every credential in it starts with `own-` or is the driver's. */
const OWN = {
  claude(scratch: Scratch, url: string) {
    const env = {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: "own-token",
      ANTHROPIC_API_KEY: "own-key",
      ANTHROPIC_CUSTOM_HEADERS: "X-Gateway: own-header",
      ANTHROPIC_MODEL: "own-model",
      ANTHROPIC_DEFAULT_HAIKU_MODEL: "own-small-model",
    };
    const login = { accessToken: "own-login", expiresAt: Date.now() + 1e9, scopes: ["user:inference"] };
    scratch.write(".claude/.credentials.json", JSON.stringify({ claudeAiOauth: login }));
    scratch.write(".claude/settings.json", JSON.stringify({ env, apiKeyHelper: "echo own-helper" }));
    scratch.write("extra.json", JSON.stringify({ env, apiKeyHelper: "echo own-helper" }));
    return { env: { CLAUDE_CODE_OAUTH_TOKEN: "own-oauth" }, args: ["--settings", scratch.path("extra.json")] };
  },
  codex(scratch: Scratch) {
    scratch.write(".codex/config.toml", scratch.read(".codex/config.toml").replace("gpt-6-sol", "own-model"));
    scratch.write(".codex/auth.json", JSON.stringify({ OPENAI_API_KEY: "own-login" }));
    return { env: { OPENAI_API_KEY: "own-key", CODEX_API_KEY: "own-key" }, args: ["-c", "model_provider=scripted"] };
  },
  grok(scratch: Scratch) {
    const login = { key: "own-login", auth_mode: "external", create_time: new Date(), user_id: "" };
    scratch.write(".grok/auth.json", JSON.stringify({ [GROK_ACCOUNT]: login }));
    return { env: { GROK_CODE_XAI_API_KEY: "own-key", GROK_AUTH_PROVIDER_COMMAND: "echo own-helper" }, args: [] };
  },
  copilot: () => ({
    env: {
      COPILOT_MODEL: "own-model",
      COPILOT_PROVIDER_WIRE_MODEL: "own-model",
      COPILOT_PROVIDER_BEARER_TOKEN: "own-token",
      COPILOT_PROVIDER_API_KEY_COMMAND: "echo own-helper",
      COPILOT_PROVIDER_HEADERS: "X-Gateway: own-header",
      GH_TOKEN: "own-login",
    },
    args: [],
  }),
};

/** The stage's model is the user's own endpoint, and `model` is the profile's. */
async function setUp(driver: Driver, fields: object = {}) {
  const scratch = createScratch();
  onTestFinished(scratch.dispose);
  const stage = await createStage(scratch);
  const model = await startModel();
  scratch.defer(model.close);
  const { tool } = driver;
  const prepared = stage.prepare(driver);
  const own = OWN[tool](scratch, stage.model.url);
  const env = { ...prepared, ...own.env };
  const apiBaseUrl = tool === "claude" ? model.url : `${model.url}/v1`;
  const models = [{ name: "work", tool, model: MODELS[tool], apiKey: KEY, apiBaseUrl, ...fields }];
  scratch.write(".config/claude-code-fleet/models.json", JSON.stringify({ models }));
  return {
    ...{ scratch, stage, model, env },
    headless(prompt: string, ...flags: string[]) {
      const args = [...driver.headless(prompt).slice(1), ...own.args];
      return fleet(scratch, ["run", "work", "--cwd", stage.project, ...flags, "--", ...args], { env });
    },
    open(args: string[]) {
      const pane = stage.tmux.openPane({ cwd: stage.project, env });
      pane.run(["node", CLI, "run", ...args]);
      return pane;
    },
  };
}

function expectOnlyProfile(model: Model, { tool }: Driver, authorization: string | undefined) {
  const calls = model.requests.filter((seen) => seen.model);
  expect(new Set(calls.map((seen) => seen.model))).toEqual(new Set([MODELS[tool]]));
  expect(new Set(calls.map(({ headers }) => headers.authorization))).toEqual(new Set([authorization]));
  expect(JSON.stringify(model.requests.map(({ headers }) => headers))).not.toMatch(/own-|dummy-key/);
}

/** Notes where each request wants to go, and lets through only those for `target`. */
async function startProxy(scratch: Scratch, target: string) {
  const { host, port } = new URL(target);
  const hosts: string[] = [];
  const server = createServer((incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    hosts.push(new URL(url).host);
    if (new URL(url).host !== host) return void outgoing.writeHead(502).end();
    const onward = request(url, { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }).on("connect", ({ url = "" }, socket) => {
    hosts.push(url);
    socket.on("error", () => socket.destroy());
    if (url !== host) return void socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(Number(port), "127.0.0.1").on("error", () => socket.destroy())).pipe(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  scratch.defer(() => void server.close().closeAllConnections());
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, hosts };
}

describe.each(AGENTS)("$name", (driver) => {
  test("at a terminal it has only the profile's key and model, asks permission, and shows the profile", async () => {
    const { scratch, stage, model, open } = await setUp(driver);
    const pane = open(["work", "--", ...driver.interactive.slice(1)]);
    await pane.waitFor("Install them? [y/N");
    pane.type("y\r");
    const agent = await attachAgent(driver, pane, model);
    await agent.prompt("make a file", [shellWithApproval("touch made"), say("Made it.")]);
    await agent.waitForDialog("permission");
    expect(existsSync(join(stage.project, "made"))).toBe(false);
    expect(processTree(pane.pid).filter(({ argv }) => argv.includes(KEY))).toEqual([]);
    await expect
      .poll(() => listed(scratch), { timeout: 15_000 })
      .toMatchObject([{ tool: driver.tool, profile: "work", state: "waiting", pid: agent.pid }]);
    await agent.approve();
    await pane.waitFor("Made it.");
    await agent.waitUntilIdle();

    // In Grok that key is Undo.
    if (driver.tool !== "grok") {
      await pane.pressUntil("C-z", "the shell to get the terminal back", () => pane.shows("Stopped"));
      pane.run(["fg"]);
    }
    await agent.quit();
    await pane.until("fleet to end", () => processTree(pane.pid).every(({ argv }) => !argv.includes(CLI)));
    pane.type("echo code $?\r");
    await pane.waitFor("code 0");
    expectOnlyProfile(model, driver, `Bearer ${KEY}`);
    expect(stage.model.requests).toEqual([]);
  });

  test("with a URL and no key it sends none of the user's, and goes through the proxy", async () => {
    const { scratch, stage, model, headless } = await setUp(driver, { apiKey: undefined });
    const proxy = await startProxy(scratch, model.url);
    model.script("hello", [say("Hello there.")]);
    const { code, stdout, stderr } = await headless("hello", "--proxy", proxy.address);
    expect(code, stderr).toBe(0);
    expect(stdout).toContain("Hello there.");
    expect(proxy.hosts).toContain(new URL(model.url).host);
    expectOnlyProfile(model, driver, ["claude", "grok"].includes(driver.tool) ? "Bearer no-key" : undefined);
    expect(stage.model.requests).toEqual([]);
  });

  // In their network namespace the tests run as root, and Claude Code keeps its prompts on for root.
  const refusesYolo = driver === claude && process.getuid?.() === 0;
  test(
    refusesYolo ? "--yolo reaches it, and it refuses that for root" : "--yolo lets a command run unasked",
    async () => {
      const { scratch, model, headless } = await setUp(driver);
      // No agent is told to trust `touch`, and the file is outside the project.
      const command = `touch ${scratch.path("made")}`;
      model.script("make a file", [{ kind: "shell", command, needsApproval: false }]);
      const { code, stderr } = await headless("make a file", "--yolo");
      expect([code, existsSync(scratch.path("made"))], stderr).toEqual(refusesYolo ? [1, false] : [0, true]);
      if (refusesYolo) expect(stderr).toContain("--dangerously-skip-permissions cannot be used with root");
      // Its sandbox would allow a file in the temporary folder too.
      if (driver === codex) expect(stderr).toContain("sandbox: danger-full-access");
    },
  );
});

test("with no key and no URL Claude Code goes to its default endpoint, not to the one in its settings", async () => {
  const { scratch, stage, model, headless } = await setUp(claude, { apiKey: undefined, apiBaseUrl: undefined });
  const proxy = await startProxy(scratch, model.url);
  await headless("hello", "--proxy", proxy.address);
  expect(proxy.hosts).toContain("api.anthropic.com:443");
  expect(proxy.hosts).not.toContain(new URL(stage.model.url).host);
});

test("Codex stays out of a daemon that is running", async () => {
  const { scratch, stage, model, open } = await setUp(codex);
  scratch.write(".codex/config.toml", scratch.read(".codex/config.toml").replace("own-model", MODELS.codex));
  await fleetOk(scratch, ["hooks", "install", "--tools", "codex"]);
  await stage.start(codexDaemon);
  const agent = await attachAgent(codex, open(["work"]), model);
  await agent.prompt("hello", [say("On its own.")]);
  await agent.pane.waitFor("On its own.");
  expectOnlyProfile(model, codex, `Bearer ${KEY}`);
  expect(await listed(scratch)).toContainEqual(expect.objectContaining({ profile: "work", pid: agent.pid }));
});

test("after the picker, Ctrl-C, a resize and Ctrl-Z each reach the agent once", async () => {
  const { scratch, stage, open } = await setUp(claude);
  await fleetOk(scratch, ["hooks", "install", "--tools", "claude"]);
  scratch.write(
    "agent.cjs",
    `const note = (word) => require("node:fs").appendFileSync(process.env.HOME + "/signals", word + " ");
    for (const signal of ["SIGINT", "SIGWINCH", "SIGCONT"]) process.on(signal, () => note(signal));
    process.stdin.on("data", (line) => String(line) === "stop\\n" ? process.kill(process.pid, "SIGSTOP") : process.exit(5));
    note("ready");`,
  );
  scratch.write("bin/claude", `#!/bin/sh\nexec node "$HOME/agent.cjs"\n`);
  chmodSync(scratch.path("bin/claude"), 0o755);
  const models = [{ name: "work", env: { PATH: `${scratch.path("bin")}:${scratch.env.PATH}` } }];
  scratch.write(".config/claude-code-fleet/models.json", JSON.stringify({ models }));
  scratch.write("signals", "");
  const noted = (words: string) => until(words, () => scratch.read("signals").endsWith(`${words} `));

  const pane = open([]);
  await pane.waitFor("Which profile?");
  await pane.pressUntil("Enter", "the agent to start", () => scratch.read("signals") !== "");
  pane.press("C-c");
  await noted("SIGINT");
  stage.tmux.command("resize-window", "-t", pane.id, "-x", "100");
  await noted("SIGWINCH");
  pane.press("C-z");
  await pane.waitFor("Stopped");
  pane.run(["fg"]);
  await noted("SIGCONT");
  // As an agent does that reads Ctrl-Z as a key.
  pane.type("stop\r");
  await pane.waitFor(/Stopped.*Stopped/s);
  pane.type("fg; echo code $?\r");
  await noted("SIGCONT SIGCONT");
  pane.type("quit\r");
  await pane.waitFor("code 5");
  expect(scratch.read("signals")).toBe("ready SIGINT SIGWINCH SIGCONT SIGCONT ");
});
