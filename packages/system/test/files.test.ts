import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { takeOnEnvironment, testHome } from "../../../tests/support/test-home.js";
import { readJson, readRange, readText } from "../src/files.js";
import { projectOf } from "../src/git/checkout.js";

test("only a regular file is read, also through a link", () => {
  const home = testHome({ files: { file: "1" } });
  execFileSync("mkfifo", [home.path("pipe")]);
  symlinkSync("file", home.path("link"));
  expect(readJson(home.path("link"))).toBe(1);
  for (const path of [home.path("pipe"), "/dev/zero", home.home, "a\0b"]) {
    expect(readText(path)).toBeUndefined();
    expect(() => readRange(path, -10)).toThrow("no regular file");
  }
});

test("a pipe in the place of .git or HEAD is no repository", () => {
  const home = testHome({ files: { "a/x": "", "b/.git/x": "" } });
  execFileSync("mkfifo", [home.path("a/.git"), home.path("b/.git/HEAD")]);
  expect(["a", "b"].map((name) => projectOf(home.path(name)).branch)).toEqual([null, null]);
});

test.each([
  ['[ "$3" = symbolic-ref ] && echo fix-auth', "fix-auth"],
  ["exit 128", null],
])("a reftable repository has the branch that git tells, or none: %s", (script, branch) => {
  const home = testHome({ files: { "shop/.git/HEAD": "ref: refs/heads/.invalid\n" } });
  home.program("git", script);
  takeOnEnvironment(home.env);
  expect(projectOf(home.path("shop"))).toEqual({ project: "shop", checkout: home.path("shop"), branch });
});
