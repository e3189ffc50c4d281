import { ConfigFile, HostsFile, ModelsFile, NotifyFile, WebFile } from "@fleet/protocol";
import { describe, expect, test } from "vitest";
import { testHome } from "../../../tests/support/test-home.js";
import { readUserFile } from "../src/user-file.js";

const FILES = [
  ["config.json", ConfigFile, { alerts: { command: "say größer" } }],
  ["notify.json", NotifyFile, { sound: false, note: "größer" }],
  ["models.json", ModelsFile, { models: [{ name: "größer" }] }],
  ["hosts.json", HostsFile, { hosts: [{ name: "lab", command: "größer/fleet" }] }],
  ["web.json", WebFile, { names: ["größer.example"] }],
];

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const SAME = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  tabs: (text) => text.replaceAll("  ", "\t"),
  "no last newline": (text) => text.trimEnd(),
  "UTF-16": (text) => utf16(`\ufeff${text}`),
  "UTF-16, big-endian": (text) => utf16(`\ufeff${text}`).swap16(),
  "UTF-16 with no mark": utf16,
};
const REFUSED = {
  "is not valid UTF-8": (text) => Buffer.from(text, "latin1"),
  "a comma before a closing bracket": (text) => text.replace(/\n}/, ",\n}"),
  "a comment": (text) => `// Mine\n${text}`,
  "the file is cut off": (text) => text.slice(0, -3),
};

describe.each(FILES)("%s", (name, schema, value) => {
  function readAs(save) {
    const home = testHome({ files: { [name]: save(`${JSON.stringify(value, null, 2)}\n`) } });
    return readUserFile(home.path(name), schema);
  }

  test.each(Object.entries(SAME))("reads the same with %s", (_, save) => {
    expect(readAs(save)).toEqual(schema.parse(value));
  });

  test.each(Object.entries(REFUSED))("is refused with its line and the cause: %s", (cause, save) => {
    expect(() => readAs(save)).toThrow(new RegExp(`${name}:\\d+ .*${cause}`));
  });
});
