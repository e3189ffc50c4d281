import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { useApplePs } from "../../../tests/support/apple-ps.js";
import { testHome } from "../../../tests/support/test-home.js";
import { askProcesses, createInspector } from "../src/processes/inspector.js";
import { procSource } from "../src/processes/proc.js";
import { psSource } from "../src/processes/ps.js";

function home() {
  const scratch = testHome();
  vi.stubEnv("PATH", scratch.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  async function start(program: string, args: string[] = [], options = {}) {
    const child = spawn(program, args, { env: scratch.env, detached: true, ...options });
    scratch.defer(() => child.kill("SIGKILL"));
    await once(child, "spawn");
    // The kernel tells of a program's start a moment before it shows its arguments.
    await expect.poll(() => procSource.read([child.pid])[0]?.argv).not.toEqual([]);
    return child;
  }
  return { scratch, start };
}

describe.each([
  ["/proc", () => () => procSource],
  ["procps", psSource],
  ["Apple's ps", psSource],
])("%s", (name, source) => {
  function setUp() {
    const made = home();
    if (name.startsWith("Apple")) useApplePs(made.scratch);
    return { ...made, processes: createInspector(source()) };
  }

  test("follows a process from its start through a stop to its end", async () => {
    const { processes, start } = setUp();
    const child = await start("cat", ["-u"]);
    const info = processes.read(child.pid);
    expect(info).toMatchObject({ parent: process.pid, argv: ["cat", "-u"], hasTerminal: false, isStopped: false });
    expect(Math.abs(info.startedAt - Date.now())).toBeLessThan(10_000);
    expect(processes.lineage(child.pid).slice(0, 2)).toMatchObject([{ pid: child.pid }, { pid: process.pid }]);
    expect([processes.list(), processes.childrenOf(process.pid)].map((all) => all.includes(child.pid))).toEqual([
      true,
      true,
    ]);
    expect([info.start, "1000", "gone"].map((start) => processes.isAlive({ ...info, start }))).toEqual([
      true,
      false,
      false,
    ]);

    child.kill("SIGSTOP");
    await expect.poll(() => processes.read(child.pid).isStopped).toBe(true);
    child.kill("SIGKILL");
    await once(child, "exit");
    expect(processes.isAlive(info)).toBe(false);
  });

  test("knows a process that the other source has named", async () => {
    const { processes, start } = setUp();
    const { pid } = await start("cat");
    for (const other of [() => procSource, psSource()])
      expect(processes.isAlive(createInspector(other).read(pid))).toBe(true);
  });

  test("takes a zombie for ended", async () => {
    const { processes, start } = setUp();
    const parent = await start("sh", ["-c", "sleep 60 & echo $!; exec cat"]);
    const info = processes.read(Number((await once(parent.stdout, "data"))[0]));
    await expect.poll(() => processes.read(parent.pid).argv).toEqual(["cat"]);
    process.kill(info.pid);
    await expect.poll(() => processes.isAlive(info)).toBe(false);
  });

  test("keeps spaces and letters beyond ASCII in a program, a folder, a file and a variable", async () => {
    const { processes, scratch, start } = setUp();
    const folder = scratch.path("Application Support/café 日本");
    mkdirSync(folder, { recursive: true });
    copyFileSync("/usr/bin/tail", `${folder}/tail`);
    scratch.write("Application Support/café 日本/log", "");
    const { pid } = await start(`${folder}/tail`, ["-f", "log"], { cwd: folder, env: { HOME: folder, KEY: "secret" } });
    expect(processes.read(pid).argv).toEqual([`${folder}/tail`, "-f", "log"]);
    expect(processes.folderOf(pid)).toBe(folder);
    expect(processes.variables(pid, ["HOME"])).toEqual({ HOME: folder });
    await expect.poll(() => processes.openFiles(pid)).toContain(`${folder}/log`);
  });

  test("answers a caller that doesn't block", async () => {
    const { processes, scratch, start } = setUp();
    const { pid } = await start("cat", [], { cwd: scratch.home });
    const facts = await askProcesses(processes, 0, ({ read, folderOf }) => [read(pid).argv, folderOf(pid)]);
    expect(facts).toEqual([["cat"], scratch.home]);
  });
});

test("a process that has set its title has its parent's variables", async () => {
  const { scratch, start } = home();
  useApplePs(scratch);
  const shell = await start("bash", ["-c", "(exec -a pi cat) <&0 & echo $!; wait"]);
  const pid = Number((await once(shell.stdout, "data"))[0]);
  scratch.defer(() => shell.stdin.end());
  const processes = createInspector(psSource());
  await expect.poll(() => processes.read(pid).argv).toEqual(["pi"]);
  expect(processes.variables(pid, ["HOME"])).toEqual({ HOME: scratch.home });
});

test.each([
  ["fails", "echo 'Operation not permitted' >&2; exit 1", /not permitted/],
  ["prints nothing", "exit 0", /no answer/],
  ["hangs", "exec sleep 60", /ETIMEDOUT/],
])("a ps that %s ends no process, and is not waited for again", async (_, script, cause) => {
  const { scratch, start } = home();
  const child = await start("cat");
  const info = createInspector(psSource()).read(child.pid);
  scratch.program("ps", `echo >>${scratch.path("calls")}; ${script}`);
  const processes = createInspector(psSource());
  expect(await askProcesses(processes, 0, ({ isAlive }) => isAlive(info))).toBe(true);
  expect([processes.isAlive(info), processes.isUnknown(child.pid), scratch.read("calls")]).toEqual([true, true, "\n"]);
  expect(processes.failures().join()).toMatch(cause);
  child.kill();
  await once(child, "exit");
  expect(processes.isAlive(info)).toBe(false);
});

test("many processes take one call", async () => {
  const { scratch, start } = home();
  const pids = (await Promise.all(Array.from({ length: 20 }, () => start("cat")))).map(({ pid }) => pid);
  scratch.program("ps", `echo >>${scratch.path("calls")}; exec /bin/ps "$@"`);
  expect((await askProcesses(createInspector(psSource()), 0, ({ readAll }) => readAll(pids))).size).toBe(20);
  expect(scratch.read("calls")).toBe("\n");
});
