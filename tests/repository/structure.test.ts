import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { describe, expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** A package may import only those before it. */
const LAYERS = [
  "protocol",
  "adapters",
  "system",
  "state",
  "journal",
  "adapter-host",
  "hook-client",
  "terminals",
  "conversations",
  "presentation",
  "observer-core",
  "tui",
  "setup",
  "profiles",
  "web",
  "cli",
];
const AGENTS = "packages/adapters/src/agents";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const list = (folder: string, recursive = false) =>
  existsSync(join(ROOT, folder))
    ? readdirSync(join(ROOT, folder), { recursive, encoding: "utf8" }).map((name) => join(folder, name))
    : [];
const importsOf = (file: string) => ts.preProcessFile(read(file)).importedFiles.map(({ fileName }) => fileName);

const packages = [...list("packages"), ...list("apps")]
  .filter((folder) => existsSync(join(ROOT, folder, "package.json")))
  .map((folder) => ({
    folder,
    manifest: JSON.parse(read(join(folder, "package.json"))),
    sources: list(join(folder, "src"), true).filter((file) => /\.tsx?$/.test(file)),
  }));

describe.each(packages)("$folder", ({ folder, manifest, sources }) => {
  const layer = LAYERS.indexOf(manifest.name.replace("@fleet/", ""));
  const isAbove = (name: string) => LAYERS.slice(0, layer).includes(name.split("/")[1]);

  test("depends only on the packages above it", () => {
    expect(layer).not.toBe(-1);
    const declared = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
    expect(declared.filter((name) => name.startsWith("@fleet/") && !isAbove(name))).toEqual([]);
  });

  test("imports only those, and only by name", () => {
    const isWrong = (file: string, name: string) =>
      name.startsWith(".")
        ? relative(folder, join(dirname(file), name)).startsWith("..")
        : name.startsWith("@fleet/") && !isAbove(name);
    const wrong = sources.flatMap((file) =>
      importsOf(file)
        .filter((name) => isWrong(file, name))
        .map((name) => `${file}: ${name}`),
    );
    expect(wrong).toEqual([]);
  });
});

test("the protocol imports nothing that a browser lacks", () => {
  const imports = list("packages/protocol/src").flatMap(importsOf);
  expect(new Set(imports.filter((name) => !name.startsWith(".")))).toEqual(new Set(["zod"]));
});

test("the reducer does no I/O and reads no clock, and the presentation runs in a browser", () => {
  const outside = (name: string) =>
    list(`packages/${name}/src`)
      .flatMap(importsOf)
      .filter((each) => !/^(\.|@fleet\/protocol)/.test(each));
  expect([new Set(outside("state")), outside("presentation")]).toEqual([
    new Set(["node:path"]),
    ["entities/decode", "marked"],
  ]);
  expect(list("packages/state/src").filter((file) => /Date\b|performance\./.test(read(file)))).toEqual([]);
});

test("a built-in adapter uses only what any adapter may", () => {
  const typesOfInterface =
    /^\.\.\/\.\.\/(adapter|answers|channel|conversation|evidence|extension|history|hook-setup|launch|place)\.js$/;
  const isOpen = (name: string) =>
    name === "../../helpers/index.js" || typesOfInterface.test(name) || !/^\.\.\/|\/internal$/.test(name);
  const files = list(AGENTS, true).filter((file) => file.endsWith(".ts"));
  expect(
    files.flatMap((file) =>
      importsOf(file)
        .filter((name) => !isOpen(name))
        .map((name) => `${file}: ${name}`),
    ),
  ).toEqual([]);
});

/** Where a name stands for something other than the agent. */
const NAMESAKES: Record<string, (file: string, line: string) => boolean> = {
  // The editor is a terminal too, and the plain word is a place in a list or a text.
  cursor: (file, line) => /\/terminal(s\/|\.ts)/.test(file) || !/["'`/.]cursor["'`/-]|\bCursor\b|\bCURSOR_/.test(line),
  // Antigravity keeps its settings in that agent's folder.
  gemini: (file, line) => file.startsWith(`${AGENTS}/antigravity/`) && line.includes('".gemini/'),
};

test.each(readdirSync(join(ROOT, AGENTS)))("%s is named only in its adapter's folder", (agent) => {
  // Also as part of an identifier, but not within another word.
  const capitalised = agent[0].toUpperCase() + agent.slice(1);
  const name = new RegExp(`(?<![A-Za-z])(${agent}(?![a-z])|${agent.toUpperCase()}(?![A-Z]))|${capitalised}(?![a-z])`);
  const mentions = packages
    .flatMap(({ sources }) => sources)
    .filter((file) => !file.startsWith(`${AGENTS}/${agent}/`) && file !== "packages/adapters/src/built-in.ts")
    .flatMap((file) =>
      read(file)
        .split("\n")
        .map((line, index) => ({ line, at: `${file}:${index + 1}` }))
        // A comment may name the agent whose behaviour is its reason.
        .filter(({ line }) => !/^\s*(\/\/|\/?\*)/.test(line) && !NAMESAKES[agent]?.(file, line)),
    )
    .filter(({ line }) => name.test(line.replaceAll("claude-code-fleet", "")));
  expect(mentions).toEqual([]);
});
