import { existsSync, readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../../apps/fleet/package.json" with { type: "json" };
import { fleet } from "../support/cli.js";
import { testHome } from "../support/test-home.js";

test.each(["version", "-v", "-V", "--version"])("fleet %s prints the version", async (word) => {
  expect(await fleet(testHome(), [word])).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: "" });
});

test.each(["help", "-h", "--help"])("fleet %s lists the commands and writes nothing", async (word) => {
  const home = testHome();
  const { code, stdout, stderr } = await fleet(home, [word]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  for (const command of ["ls", "hooks", "observer"]) expect(stdout).toContain(`fleet ${command}`);
  expect(readdirSync(home.home)).toEqual([]);
});

test("a command's help lists its own commands", async () => {
  const { stdout } = await fleet(testHome(), ["observer", "--help"]);
  for (const action of ["start", "stop", "status", "run"]) expect(stdout).toContain(`fleet observer ${action}`);
});

test.each([
  ["frobnicate", "frobnicate"],
  ["ls --colour", "colour"],
  ["ls --state busy", "waiting"],
  ["ls --tool", "tool"],
  ["observer restart", "start"],
  ["observer start --now", "now"],
])("fleet %s is a usage error that mentions %s", async (line, word) => {
  const home = testHome();
  const { code, stdout, stderr } = await fleet(home, line.split(" "));
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toContain(word);
  expect(stderr).toMatch(/^fleet: .*--help/s);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(readdirSync(home.home)).toEqual([]);
});

test("a command that needs no adapter runs no added adapter's code", async () => {
  const adapter =
    'require("node:fs").writeFileSync(process.env.HOME + "/ran", "");\nmodule.exports = { apiVersion: 1, name: "acme", label: "Acme", normalize() {} };';
  const home = testHome({ files: { "acme.cjs": adapter } });
  await fleet(home, ["adapter", "add", "acme.cjs"]);
  rmSync(home.path("ran"));
  for (const words of ["--version", "--help", "config get", "away", "observer status", "completion bash", "events"])
    expect((await fleet(home, words.split(" "))).code, words).toBe(0);
  expect(existsSync(home.path("ran"))).toBe(false);
  await fleet(home, ["ls"]);
  expect(existsSync(home.path("ran"))).toBe(true);
});

test.each(["exec", "antigravity"])("model add refuses %s, which fleet can't launch", async (tool) => {
  const home = testHome();
  const { code, stderr } = await fleet(home, ["model", "add", tool, "--name", "work", "--no-key"]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining("The agents are: claude, codex") });
  expect(stderr).not.toContain(tool);
  expect(existsSync(`${home.fleetHome}/models.json`)).toBe(false);
});
