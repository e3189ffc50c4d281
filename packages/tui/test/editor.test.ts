import { expect, test } from "vitest";
import { Editor } from "../src/editor/editor.js";
import { lineWidth, textOf } from "../src/text/line.js";

test.each([
  ["ac", "left b", "abc"],
  ["a👩‍👩‍👧b", "left backspace", "ab"],
  ["fix the-cart now", "word-left word-left X word-right Y", "fix the-XcartY now"],
  ["one two", "ctrl-w", "one "],
  ["one\ntwo", "ctrl-a ctrl-d X ctrl-e Y", "one\nXwoY"],
  ["one\ntwo", "left ctrl-k ctrl-u ctrl-u", "one"],
  ["", "left backspace ctrl-d word-right \x1b page-up", ""],
])("%j after %s is %j", (text, keys, wanted) => {
  const editor = new Editor(text);
  for (const key of keys.split(" ")) editor.press(key);
  expect(editor.text).toBe(wanted);
});

test("the cursor keeps its column between lines, and stays in view", () => {
  const editor = new Editor(`first\n${"漢字".repeat(40)}\nab`);
  expect([editor.changeLine(1), editor.changeLine(-1), editor.changeLine(-1), editor.changeLine(-1)]).toEqual([
    false,
    true,
    true,
    false,
  ]);
  editor.press("X");
  expect(textOf(editor.lines(20, 3)[0])).toBe("fiXrst");
  for (let step = 0; step < 90; step++) {
    const lines = editor.lines(20, 3);
    expect(lines.flat().filter(({ inverse }) => inverse)).toHaveLength(1);
    expect(Math.max(...lines.map(lineWidth))).toBeLessThanOrEqual(20);
    editor.press("right");
  }
});
