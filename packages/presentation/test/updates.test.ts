import { expect, test } from "vitest";
import { applyUpdate } from "../src/updates.js";

test("a snapshot replaces all that was known, and the other updates change one thing each", () => {
  const view = { sessions: new Map([["old", { id: "old" }]]), isAway: false };
  const updates = [
    { type: "snapshot", sessions: [{ id: "a" }, { id: "b" }], away: true },
    { type: "session", session: { id: "a", state: "idle" } },
    { type: "removed", session: "b" },
    { type: "of a later release" },
  ];
  for (const update of updates) applyUpdate(view, update);
  expect(view).toEqual({ sessions: new Map([["a", { id: "a", state: "idle" }]]), isAway: true });
  applyUpdate(view, { type: "away", on: false });
  expect(view.isAway).toBe(false);
});
