import { readFileSync } from "node:fs";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { expect, test } from "vitest";

const inputs: Record<string, string[]> = JSON.parse(
  readFileSync(new URL("../bundles/inputs.json", import.meta.url), "utf8"),
);
const names = builtInAdapters.map(({ name }) => name);
const found = (paths: string[], pattern: RegExp) =>
  [...new Set(paths.flatMap((path) => pattern.exec(path)?.[1] ?? []))].sort();

test("there is a bundle for each adapter", () => {
  expect(Object.keys(inputs).sort()).toEqual([...names, "exec", "_custom"].sort());
});

test.each(names)("the bundle of %s holds that adapter, and nothing of the observer or the screens", (name) => {
  const own = inputs[name].filter((path) => !path.includes("node_modules/"));
  expect(found(own, /\/agents\/([^/]+)\//)).toEqual([name]);
  expect(found(own, /^\.\.\/([^/]+)\//)).toEqual(["adapters", "journal", "protocol", "state", "system"]);
  expect(found(inputs[name], /node_modules\/(ink|react|yargs|@fleet)\//)).toEqual([]);
});
