import { readFileSync } from "node:fs";
import { JournalEntry } from "@fleet/protocol";
import { expect, test } from "vitest";
import { documentedSituations, recordingOf } from "../../../tests/support/documented-situations.js";
import { newNeeds } from "../../state/src/needs.js";
import { SessionStore } from "../src/store/session-store.js";
import { labelOf } from "./story.js";

test.each(documentedSituations())("$agent: $title", (situation) => {
  const store = new SessionStore();
  const needs: string[] = [];
  let reached: string[] = [];
  for (const line of readFileSync(recordingOf(situation), "utf8").trim().split("\n")) {
    const { mark, ...entry } = JSON.parse(line);
    if (mark) reached = store.list().flatMap((row) => (row.state === "offline" ? [] : labelOf(row)));
    else
      for (const { reason, text } of store.apply(JournalEntry.parse(entry)).flatMap(newNeeds))
        if (!text?.includes("hooks need your review")) needs.push(reason);
  }
  expect(reached).toEqual(situation.cells);
  // The request is reported before any hook has decided it. Only the running hook, which no journal has, tells.
  const undecided = /hook approves/.test(situation.title) ? ["permission"] : [];
  expect(needs).toEqual([...undecided, ...situation.alerts]);
});
