import { spawn } from "node:child_process";
import { once } from "node:events";
import { lutimesSync, mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { run } from "../../../tests/support/cli.js";
import { testHome } from "../../../tests/support/test-home.js";
import { acquireLock, lockOwner, tryLock } from "../src/lock.js";

const LOCK_MODULE = fileURLToPath(new URL("../src/lock.js", import.meta.url));

/** `script` is the body of an async function for another process, with `tryLock`, `folder` and `fs` in scope. */
function lockHome(script = "") {
  const scratch = testHome();
  const folder = scratch.path("lock");
  const program = scratch.path("contender.cjs");
  const contents = `import { tryLock } from ${JSON.stringify(LOCK_MODULE)}; import fs from "node:fs";
    const folder = "lock"; (async () => { ${script} })();`;
  if (script) buildSync({ stdin: { contents, resolveDir: "/" }, bundle: true, platform: "node", outfile: program });
  return { scratch, folder, program };
}

function plantClaim(folder: string, claim: string, age = 0) {
  mkdirSync(folder);
  symlinkSync(claim, join(folder, "7"));
  const time = new Date(Date.now() - age);
  lutimesSync(join(folder, "7"), time, time);
}

test("has one owner until it is released", async () => {
  const { folder } = lockHome();
  const first = tryLock(folder, "observer");
  expect(await acquireLock(folder, "client", () => false)).toEqual({ pid: process.pid, role: "observer" });
  const second = acquireLock(folder, "client");
  first.release();
  expect([(await second).isHeld(), first.isHeld()]).toEqual([true, false]);
  first.release();
  expect(lockOwner(folder)?.role).toBe("client");
});

test("its owner learns that the folder has been removed", () => {
  const { folder } = lockHome();
  const lock = tryLock(folder, "observer");
  rmSync(folder, { recursive: true });
  expect(lock.isHeld()).toBe(false);
});

test("stays with a stopped owner, and is taken from a killed one", async () => {
  const { scratch, folder, program } = lockHome('tryLock(folder, "observer"); console.log(); process.stdin.resume();');
  const owner = spawn(process.execPath, [program], { cwd: scratch.home, env: scratch.env });
  scratch.defer(() => owner.kill("SIGKILL"));
  await once(owner.stdout, "data");
  owner.kill("SIGSTOP");
  expect(tryLock(folder, "client")).toEqual({ pid: owner.pid, role: "observer" });
  owner.kill("SIGKILL");
  await once(owner, "exit");
  expect(tryLock(folder, "client").isHeld()).toBe(true);
});

test("is taken from an owner whose pid another process now has", () => {
  const { scratch, folder } = lockHome();
  tryLock(scratch.path("model"), "observer");
  const claim = readlinkSync(scratch.path("model/1"));
  plantClaim(folder, claim.split(" ").with(2, "earlier").join(" "));
  expect(tryLock(folder, "client").isHeld()).toBe(true);
});

test.each([
  { owner: "client", minutes: 0, contender: "observer", taken: false },
  { owner: "client", minutes: 2, contender: "client", taken: true },
  { owner: "observer", minutes: 2, contender: "client", taken: false },
  { owner: "observer", minutes: 2, contender: "observer", taken: true },
])("a claim from another pid namespace: %j", ({ owner, minutes, contender, taken }) => {
  const { folder } = lockHome();
  plantClaim(folder, `${owner} 5 1 123`, minutes * 60_000);
  expect("release" in tryLock(folder, contender)).toBe(taken);
});

test("many contenders, each of which ends without releasing it, never overlap", async () => {
  const { scratch, folder, program } = lockHome(`
    fs.appendFileSync("ready", ".");
    while (fs.readFileSync("ready").length < 6) await new Promise((resolve) => setTimeout(resolve, 5));
    for (let turns = 0; turns < 40; ) {
      const lock = tryLock(folder, "client");
      if (!lock.release) { await new Promise((resolve) => setTimeout(resolve)); continue; }
      fs.mkdirSync("inside");
      fs.writeFileSync("count", String(Number(fs.readFileSync("count", "utf8")) + 1), { flag: "r+" });
      fs.rmdirSync("inside");
      if (++turns < 40) lock.release();
    }`);
  scratch.write("count", "0");
  const results = await Promise.all(Array.from({ length: 6 }, () => run(scratch, process.execPath, [program])));
  expect(results.filter(({ code }) => code !== 0)).toEqual([]);
  expect(scratch.read("count")).toBe("240");
  expect(readdirSync(folder)).toHaveLength(1);
});
