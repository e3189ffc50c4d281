import { expect, onTestFinished, test, vi } from "vitest";
import { HeldKeys } from "../src/held-keys.js";
import { keyReader } from "../src/keys.js";
import { Scroller } from "../src/scroller.js";

test.each([
  ["a first press", ["y"], false],
  ["a press after the longest repeat delay", ["y", 2000, "y"], true],
  ["a press after a longer pause", ["y", 2300, "y"], false],
  ["a press after another key", ["y", "j", "y"], false],
  ["a key held while Shift comes and goes", ["y", "Y", "y"], true],
  ["a key held for long", ["y", 2000, "y", 2000, "y"], true],
])("%s may be a held key: %#", (_, steps, mayBeHeld) => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const keys = new HeldKeys();
  for (const step of steps) typeof step === "number" ? vi.advanceTimersByTime(step) : keys.note({ key: step });
  expect(keys.mayBeHeld).toBe(mayBeHeld);
});

test("what a terminal marks as pasted is text, its Enter included", () => {
  const read = keyReader();
  const presses = [["[200~"], ["y"], ["\r", { return: true }], ["[201~"], ["y"]].flatMap(([input, key = {}]) =>
    read(input, key),
  );
  expect(presses.map(({ key, isPasted = false }) => [key, isPasted])).toEqual([
    ["y", true],
    ["\n", true],
    ["y", false],
  ]);
});

test("a jump to the end doesn't count as having seen the middle", () => {
  const scroller = new Scroller();
  const draw = () => scroller.view(Array(30).fill([]), 80, 11);
  draw();
  scroller.bindings()[0].run({ key: "G" });
  draw();
  expect(scroller.hasShownAll).toBe(false);
  for (const _ of [2, 3]) {
    scroller.showUnseen();
    draw();
  }
  expect(scroller.hasShownAll).toBe(true);
});
