import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";

const PACKAGES = fileURLToPath(new URL("../../packages", import.meta.url));

/** Each import path that a published package offers to others, with its file. */
function publicEntries(folder: string): [string, string][] {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const paths = manifest.private ? [] : Object.entries<string>(manifest.exports);
  return paths
    .filter(([path]) => !path.startsWith("./internal"))
    .flatMap(([path, file]) => {
      const matches = file.includes("*") ? readdirSync(join(folder, file.split("*")[0])) : [""];
      return matches.map((name) => [
        manifest.name + path.slice(1).replace("*", name),
        join(folder, file.replace("*", name)),
      ]);
    });
}

// A name in the list is promised for good, so never take one away. The reports in packages/*/api have the signatures.
test("every name that a release has exported, types included, still has its import path", () => {
  const entries = readdirSync(PACKAGES).flatMap((name) => publicEntries(join(PACKAGES, name)));
  const sources = entries.map(([, file]) => file).filter((file) => file.endsWith(".ts"));
  const program = ts.createProgram(sources, { noResolve: true, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  const lines = entries.flatMap(([path, file]) => {
    if (!sources.includes(file)) return [path];
    const names = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    return names.map(({ name }) => `${path} ${name}`);
  });
  const released = readFileSync(new URL("released-exports.txt", import.meta.url), "utf8")
    .trimEnd()
    .split("\n");
  expect(released.filter((line) => !lines.includes(line))).toEqual([]);
});
