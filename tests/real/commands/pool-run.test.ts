import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { CLI, fleet } from "../../support/cli.js";
import { installHookScript, poseAsObserver } from "../../support/hooks.js";
import { startObserver } from "../../support/observer.js";
import { openTerminal } from "../../support/terminal.js";
import { testHome } from "../../support/test-home.js";
import { until } from "../../support/until.js";

const MODELS = ".config/claude-code-fleet/models.json";
const ALWAYS = ["--failover", "always"];
const BEGIN = "hook UserPromptSubmit";
const LIMITED = `hook StopFailure '"error":"rate_limit",'`;

/** A pool `p` whose members are a stand-in agent, each with a shell script of its own. */
function poolOf(scripts: Record<string, string>, members = Object.keys(scripts), others: object[] = []) {
  const models = [...Object.keys(scripts).map((name) => ({ name })), ...others];
  const pools = [{ name: "p", models: members, strategy: "round-robin", state: { lastIndex: -1 } }];
  const scratch = testHome({ files: { [MODELS]: JSON.stringify({ models, pools }) } });
  const { launcher } = installHookScript(scratch);
  poseAsObserver(scratch);
  for (const [name, script] of Object.entries(scripts)) scratch.write(`${name}.sh`, script);
  scratch.program(
    "claude",
    `[ "$1" = --version ] && echo 2.1.358 && exit
hook() { echo "{$2\\"session_id\\":\\"s$$\\"}" | '${launcher}' claude "$1" $$; }
echo "$FLEET_MODEL_NAME" >>"$HOME/ran"
. "$HOME/$FLEET_MODEL_NAME.sh"`,
  );
  const argsOf = (flags: string[]) => ["lb", "p", ...flags, "--", "-p", "hi"];
  return {
    scratch,
    run: (flags: string[] = [], input?: string) => fleet(scratch, argsOf(flags), { input }),
    /** Its stdin stays open. */
    start(flags: string[] = []) {
      const child = spawn(process.execPath, [CLI, ...argsOf(flags)], { env: scratch.env, cwd: scratch.home });
      scratch.defer(() => child.kill());
      const parts = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
      return { child, ended: parts.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
    },
    ran: () => scratch.read("ran").split("\n").join(""),
    stored: () => JSON.parse(scratch.read(MODELS)),
  };
}

test("a rate limit moves the run and its piped prompt to the next member, and the first one rests", async () => {
  const edit = `sed -i.old 's/"round-robin"/"round-robin", "note": "mine"/' "$HOME/${MODELS}"`;
  const pool = poolOf({ a: `${BEGIN}; read -r line; ${edit}; ${LIMITED}; echo sorry; exit 1`, b: "cat; exit 7" });
  const prompt = "a long prompt ✓\n".repeat(40_000);
  const { code, stdout, stderr } = await pool.run([], prompt);
  expect({ code, isPrompt: stdout === prompt }).toEqual({ code: 7, isPrompt: true });
  expect(stderr).toMatch(/sorry\n.*"a" hit a rate limit.*Trying "b"/s);
  expect(pool.stored().pools[0]).toMatchObject({ note: "mine", state: { lastIndex: 1 } });
  await pool.run();
  expect(pool.ran()).toBe("abb");
});

test("six runs at once spread over the members, and each is judged by its own session", async () => {
  const meet = `until [ $(wc -l <"$HOME/ran") -ge 6 ]; do sleep 0.05; done`;
  const pool = poolOf({
    a: `${BEGIN}; ${meet}; hook StopFailure '"error":"server_error",'; exit 1`,
    b: `${BEGIN}; hook PreToolUse; ${meet}; hook Stop; echo fine`,
    c: `${BEGIN}; ${meet}; hook Stop; echo fine`,
  });
  await startObserver(pool.scratch);
  const runs = await Promise.all(Array.from({ length: 6 }, () => pool.run()));
  expect([...pool.ran().slice(0, 6)].sort().join("")).toBe("aabbcc");
  expect(pool.ran()).toHaveLength(8);
  expect(runs.map(({ code, stdout }) => [code, stdout])).toEqual(Array(6).fill([0, "fine\n"]));
});

const NESTED = `FLEET_MODEL_NAME=b claude -p inner >/dev/null`;

test.each([
  ["a tool has started", `${BEGIN}; hook PreToolUse; ${LIMITED}; exit 1`, [], 1, /a tool had already started/],
  ["no hook reports", "echo 429; exit 1", [], 1, /no hook reported this run.*--failover always/],
  ["failover is off", `${BEGIN}; ${LIMITED}; exit 4`, ["--no-failover"], 4, /failover is off/],
  ["no retry is allowed", `${BEGIN}; ${LIMITED}; exit 4`, ["--max-retry", "0"], 4, /--max-retry/],
  ["a signal ends the agent", "echo 429; kill $$", ALWAYS, 143, /stopped by a signal/],
  ["a trace has the digits", "echo '  at app.js:1429' >&2; exit 3", ALWAYS, 3, /1429\n$/],
  ["a good run mentions them", "echo 'Error 429 is a rate limit'", ALWAYS, 0, /"a"\.\n$/],
  ["its turn ended well", `${BEGIN}; hook Stop; echo 429; exit 1`, ALWAYS, 1, /"a"\.\n$/],
  ["only an agent that it started failed", `${BEGIN}; ${NESTED}; exit 5`, ALWAYS, 5, /"a"\.\n$/],
])("there is no retry when %s", async (_, script, flags, code, said) => {
  const pool = poolOf({ a: script, b: `${BEGIN}; ${LIMITED}; exit 1` });
  const result = await pool.run(flags);
  expect(result.stderr).toMatch(said);
  expect(result.code).toBe(code);
  expect(pool.stored().pools[0].state.lastIndex).toBe(0);
  if (script.startsWith("echo 429")) expect(result.stdout).toBe("429\n");
});

test("bad members are passed over, output decides without hooks, and an open stdin blocks nothing", async () => {
  const pool = poolOf(
    { a: "echo 429; exit 1", b: 'echo "Error: 503" >&2; exit 1' },
    ["gone", "a", "bad", "other", "b", "c"],
    [
      { name: "bad", args: 7 },
      { name: "other", tool: "codex" },
      { name: "c", proxy: "127.0.0.1:9" },
    ],
  );
  pool.scratch.write("c.sh", 'echo "$HTTPS_PROXY"');
  const { code, stdout, stderr } = await pool.start([...ALWAYS, "--max-retry", "5"]).ended;
  expect({ code, stdout, ran: pool.ran() }).toEqual({ code: 0, stdout: "http://127.0.0.1:9\n", ran: "abc" });
  expect(stderr.match(/(?<=Passing over ")\w+/g)).toEqual(["gone", "bad", "other"]);
  expect(Object.keys(pool.stored().pools[0].state.restingUntil)).toEqual(["a"]);
});

test("when every member fails, the last one's output and code are the run's, and a resting one still runs", async () => {
  const pool = poolOf({ a: "echo a 429; exit 1", b: "echo b 429; exit 2" });
  expect(await pool.run([...ALWAYS, "--max-retry", "9"])).toMatchObject({ code: 2, stdout: "b 429\n" });
  expect((await pool.run(["--no-failover"])).stderr).toMatch(/"a", although it is resting/);
  expect(pool.ran()).toBe("aba");
});

test("a signal to fleet reaches the agent and ends the run", async () => {
  const pool = poolOf({ a: `trap 'echo 429; exit 1' TERM; : >ready; while :; do sleep 0.05; done`, b: "" });
  const { child, ended } = pool.start(ALWAYS);
  await until("the agent to be ready", () => existsSync(pool.scratch.path("ready")));
  child.kill();
  expect(await ended).toMatchObject({ code: 1, stdout: "429\n" });
  expect(pool.ran()).toBe("a");
});

test("--startup-timeout ends a silent member, but not one whose tool has started", async () => {
  const pool = poolOf({ a: "exec sleep 600", b: `${BEGIN}; hook PreToolUse; sleep 2; echo late` });
  const { code, stdout, stderr } = await pool.run([...ALWAYS, "--startup-timeout", "1s"]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: "late\n" });
  expect(stderr).toContain('"a" stayed silent');
});

test("an interactive run keeps its terminal, and is not restarted after the user has left it", async () => {
  const onTerminal = "[ -t 0 ] && [ -t 1 ] && [ -t 2 ] || exit 9";
  const failing = `${onTerminal}; ${BEGIN}; ${LIMITED}`;
  const pool = poolOf({ a: `${failing}; exit 1`, b: `${failing}; exit 0`, c: "" });
  await fleet(pool.scratch, ["hooks", "install", "--yes", "--tools", "claude"]);
  const terminal = await openTerminal(pool.scratch, ["lb", "p", "--max-retry", "2"]);
  expect(await terminal.exited).toBe(0);
  expect(pool.ran()).toBe("ab");
});

test("bad flags and an unusable pool are refused before anything runs", async () => {
  const pool = poolOf({}, ["gone"]);
  const results = await Promise.all([[], ["--max-retry", "-1"], ["--failover", "maybe"]].map((f) => pool.run(f)));
  expect(results.map(({ code }) => code)).toEqual([1, 2, 2]);
  expect(results[0].stderr).toContain('No member of the pool "p" can be run');
  expect(existsSync(pool.scratch.path("ran"))).toBe(false);
});
