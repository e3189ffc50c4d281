import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { fleetOk } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

const read = (path: string) => readFileSync(path, "utf8");
const PAGES = readdirSync("docs", { recursive: true, encoding: "utf8" }).flatMap((name) =>
  name.endsWith(".md") ? `docs/${name}` : [],
);
const PACKAGE_READMES = ["apps/fleet", ...readdirSync("packages").map((name) => `packages/${name}`)]
  .map((folder) => `${folder}/README.md`)
  .filter((file) => existsSync(file));

const anchorsOf = (page: string) =>
  read(page)
    .match(/(?<=^#+ ).+/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

test.each(["README.md", ...PAGES])("every link in %s leads somewhere", (page) => {
  const broken = (read(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test.each(PACKAGE_READMES)("every page that %s names exists", (readme) => {
  expect((read(readme).match(/docs\/[\w/-]+\.md/g) ?? []).filter((page) => !PAGES.includes(page))).toEqual([]);
});

test("every npm script that the docs name exists, and the README names the one for the tests", () => {
  const scriptsIn = (page: string) => read(page).match(/(?<=npm run )[\w:]+|(?<=npm )(start|test)\b/g) ?? [];
  const { scripts } = JSON.parse(read("package.json"));
  expect(scriptsIn("README.md")).toContain("test");
  const named = ["README.md", "docs/guides/installing.md", "docs/contributing.md", "docs/benchmarks.md"].flatMap(
    scriptsIn,
  );
  expect(named.filter((name) => !(name in scripts))).toEqual([]);
});

test("the README and the index list every page, and the page of commands every command", async () => {
  const unlisted = PAGES.filter((page) => !read("docs/README.md").includes(`(${relative("docs", page)})`));
  expect(unlisted).toEqual(["docs/README.md"]);
  expect(PAGES.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
  const commands = (await fleetOk(testHome(), ["--help"])).match(/(?<=^ {2})fleet [a-z]+/gm);
  expect(commands).toContain("fleet doctor");
  expect(commands.filter((command) => !read("docs/reference/commands.md").includes(`\`${command}`))).toEqual([]);
});
