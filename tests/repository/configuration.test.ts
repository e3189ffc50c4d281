import { readFileSync } from "node:fs";
import { Alert, ConfigFile } from "@fleet/protocol";
import { expect, test } from "vitest";
import { SETTINGS } from "../../apps/fleet/src/commands/config/settings.js";

const doc = (name: string) => readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8");

test("the docs list every setting with its default and description, and no other", () => {
  const rows = SETTINGS.map(
    ({ key, schema }) => `| \`${key}\` | \`${JSON.stringify(schema.parse(undefined))}\` | ${schema.description} |`,
  );
  expect(doc("reference/configuration").match(/^\| `\w+\.\w+` \|.*/gm)).toEqual(rows);
});

test("the docs' examples fit their schemas", () => {
  const example = (name: string) => JSON.parse(/```json\n([^`]*)```/.exec(doc(name))[1]);
  expect(ConfigFile.parse(example("reference/configuration"))).toMatchObject(example("reference/configuration"));
  expect(Alert.parse(example("guides/alerts"))).toEqual(example("guides/alerts"));
});
