import { statSync } from "node:fs";
import { fleetPaths } from "@fleet/hook-client";
import { expect, test } from "vitest";
import { homeWithModels, MODELS } from "../../../tests/support/models.js";
import { addPool, addProfile, changeProfile, deleteProfile } from "../src/store/changes.js";
import { problemsOf } from "../src/store/checks.js";
import { editModels, readModels } from "../src/store/file.js";
import { findPool, findProfile, toolOf } from "../src/store/find.js";
import { shownProfile } from "../src/store/shown.js";

const TOOLS = [{ name: "claude" }, { name: "codex" }];

function open(content) {
  const { home, stored } = homeWithModels(content);
  const paths = fleetPaths(home.env);
  return { home, stored, paths, edit: (change) => editModels(paths, change) };
}

test.each([
  ["a BOM and CRLF", '\ufeff{\r\n"models": [{"name": "a"}]\r\n}\r\n', ["a"]],
  ["UTF-16", Buffer.from('\ufeff{"models": [{"name": "a"}]}', "utf16le"), ["a"]],
  ["an empty object", "{}", []],
  ["nothing", "", []],
  ["nulls", '{"models": null, "pools": null}', []],
])("a file with %s is read, edited and made private", async (_, text, names) => {
  const { paths, edit, stored } = open(text);
  expect(readModels(paths).profiles.map(({ name }) => name)).toEqual(names);
  expect(statSync(paths.models).mode & 0o777).toBe(0o600);
  await edit((models) => addProfile(models, { name: "new" }, TOOLS));
  expect(stored().models.map(({ name }) => name)).toEqual([...names, "new"]);
});

test.each([
  ['{\n"models": [\n{"name": "a"},\n]}', /models\.json:3 is not valid JSON/],
  ['{"models": {"name": "a"}}', /models: expected a list/],
  ["[]", /expected an object/],
])("%j is reported and never written", async (text, message) => {
  const { home, edit } = open(text);
  await expect(edit(() => {})).rejects.toThrow(message);
  expect(home.read(MODELS)).toBe(text);
});

test("bad entries are named, hide no others, and survive an edit like all that it doesn't touch", async () => {
  const file = {
    mine: 1,
    models: [
      7,
      { mine: [2], env: { N: 1 }, name: "a" },
      { name: "bad", args: "sk-secret" },
      { name: "a" },
      { name: "z", tool: "zed" },
    ],
    pools: [
      { name: "p", models: ["a", "bad", "gone"], state: null },
      { name: "q", models: "a" },
    ],
  };
  const { paths, edit, stored } = open(file);
  expect(problemsOf(readModels(paths), TOOLS)).toEqual([
    "The profile number 1 has a wrong value (expected object, received number).",
    'The profile "bad" has a wrong value (args: expected array, received string).',
    'The profile "a" is there twice, and only the first counts.',
    'The pool "q" has a wrong value (models: expected array, received string).',
    'The profile "z" is for "zed", an agent that fleet doesn\'t know.',
    'The pool "p" names "gone", which is no profile.',
  ]);
  expect(findProfile(paths, "a").env).toEqual({ N: "1" });
  expect(toolOf(findProfile(paths, "a"), TOOLS)).toBe("claude");
  expect(() => findProfile(paths, "bad")).toThrow("args: expected array");
  expect(() => findPool(paths, "x")).toThrow(expect.objectContaining({ hint: "The pools are: p." }));

  await edit((models) => changeProfile(models, "a", { model: "m" }, TOOLS));
  Object.assign(file.models[1], { model: "m" });
  expect(JSON.stringify(stored())).toBe(JSON.stringify(file));
  await expect(edit((models) => deleteProfile(models, "a"))).rejects.toThrow("More than one");
  await edit((models) => deleteProfile(models, "bad"));
  expect(stored().models).toEqual(file.models.toSpliced(2, 1));
});

test("pools follow a rename and a deletion, and keep to one agent", async () => {
  const { edit, stored } = open({
    models: [{ name: "a" }, { name: "b", tool: "claude" }, { name: "c" }, { name: "x", tool: "codex" }],
    pools: [
      { name: "all", models: ["a", "b", "c"], state: { lastIndex: 1 } },
      { name: "solo", models: ["b"] },
    ],
  });
  await expect(edit((models) => changeProfile(models, "a", { tool: "codex" }, TOOLS))).rejects.toThrow("mix agents");
  await expect(edit((models) => addPool(models, "p", ["a", "x"], TOOLS))).rejects.toThrow("mix agents");
  await expect(edit((models) => addPool(models, "add", ["a"], TOOLS))).rejects.toThrow("is a command");
  await edit((models) => changeProfile(models, "c", { name: "d" }, TOOLS));
  await edit((models) => deleteProfile(models, "b"));
  expect(stored().pools).toEqual([{ name: "all", models: ["a", "d"], state: { lastIndex: 0 } }]);
});

test.each([
  [{ name: "a" }, "already"],
  [{ name: "" }, "needs a name"],
  [{ name: "two\nlines" }, "one short line"],
  [{ tool: "zed" }, "no such agent"],
  [{ apiBaseUrl: "api.example.com" }, "base URL"],
  [{ proxy: "host:port" }, "proxy"],
  [{ apiKey: "one\ntwo" }, "line break"],
  [{ apiKeyEnv: "sk-pasted" }, "variable's name"],
])("a new profile with %j is refused", async (change, message) => {
  const { edit, stored } = open({ models: [{ name: "a" }] });
  await expect(edit((models) => addProfile(models, { name: "b", ...change }, TOOLS))).rejects.toThrow(message);
  expect(stored().models).toHaveLength(1);
});

test("a profile is shown without its secrets", () => {
  const plain = { MAX_OUTPUT_TOKENS: "8000", SMALL_MODEL: "haiku" };
  const hidden = { MY_TOKEN: "1234", ODD: "SECRET", CUSTOM_HEADERS: "x: SECRET", HOOK_URL: "https://h/SECRET" };
  const shown = shownProfile(
    {
      name: "a",
      apiKey: "SECRET-key",
      apiKeyCommand: "echo SECRET",
      apiBaseUrl: "https://SECRET@host/SECRET-key/v1?key=SECRET",
      proxy: "me:SECRET@/#SECRET@host:1",
      args: ["SECRET"],
      mine: "SECRET",
      env: { ...plain, ...hidden, HTTPS_PROXY: "http://me:SECRET@host:1" },
    },
    TOOLS,
  );
  expect(JSON.stringify(shown)).not.toMatch(/SECRET|1234/);
  expect(shown).toMatchObject({
    apiBaseUrl: "https://***@host/***/v1?***",
    proxy: "***@host:1",
    env: { ...plain, HTTPS_PROXY: "http://***@host:1" },
  });
});
