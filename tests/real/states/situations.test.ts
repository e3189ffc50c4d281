// FLEET_TEST_SITUATIONS=all plays every row, in tmux and outside it. FLEET_TEST_SITUATIONS=record also saves the journals.
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { documentedSituations, recordingOf } from "../../support/documented-situations.js";
import { journal } from "../../support/hooks.js";
import { startObserver } from "../../support/observer.js";
import { alertingStage } from "../support/alerting-stage.js";
import { DRIVERS } from "../support/drivers/index.js";
import { openPty } from "../support/pty.js";
import { SITUATIONS } from "../support/situations.js";
import { cellOf, PROMISED } from "../support/state-table.js";

const { FLEET_TEST_SITUATIONS: mode } = process.env;
/** These hang on processes or on timing, which a recording doesn't have. */
const ALWAYS_LIVE = [
  /^(claude|gemini) outside tmux: Your Stop hook/,
  /^codex-daemon in tmux: A goal/,
  /^(claude|codex) outside tmux: Your hook approves/,
  /^claude in tmux: (A teammate|A headless run continues|Sent to the background|An agent runs|Ctrl-Z)/,
  /^(claude outside|codex in) tmux: A folder/,
];

const cases = documentedSituations()
  .flatMap((row) => (row.needsTmux ? [true] : [true, false]).map((inTmux) => ({ ...row, inTmux })))
  .map((row) => ({ ...row, name: `${row.agent} ${row.inTmux ? "in" : "outside"} tmux: ${row.title}` }))
  .filter(({ name }) => mode || ALWAYS_LIVE.some((pattern) => pattern.test(name)));

function save(row, scratch, reachedAfter: number) {
  const lines = journal(scratch).flatMap((entry) => {
    const fields = Object.entries(entry).filter(
      ([key, value]) => value !== null && !["env", "id", "detail"].includes(key),
    );
    const line = JSON.stringify(Object.fromEntries(fields)).replaceAll(scratch.home, "/home/user");
    return entry.seq === reachedAfter ? [line, '{"mark":"reached"}'] : line;
  });
  mkdirSync(new URL(".", recordingOf(row)), { recursive: true });
  writeFileSync(
    recordingOf(row),
    `${lines
      .join("\n")
      .replaceAll(scratch.root, "")
      .replaceAll(/-tmp-fleet-\w+-home/g, "-home-user")}\n`,
  );
}

for (const row of cases) {
  test(row.name, async () => {
    const driver = DRIVERS.find(({ name }) => name === row.agent);
    const situation = SITUATIONS[row.title];
    const stage = await alertingStage(situation.files?.(driver.tool));
    const { scratch } = stage;
    const observer = await startObserver(scratch);
    const sessions = async () => (await observer.list()).filter(({ state }) => state !== "offline");
    const alerted = (count: number) => expect.poll(stage.alerts).toEqual(row.alerts.slice(0, count));
    let reachedAfter = 0;
    await situation.play({
      ...stage,
      driver,
      sessions,
      alerted,
      start: (launch) => (row.inTmux ? stage.start : stage.startPlainly)(driver, launch),
      async openPane(cwd = stage.project) {
        const place = { cwd, env: stage.prepare(driver) };
        return row.inTmux ? stage.tmux.openPane(place) : openPty(scratch, place);
      },
      async reached() {
        await expect.poll(async () => (await sessions()).map(cellOf), PROMISED).toEqual(row.cells);
        reachedAfter = journal(scratch).at(-1).seq;
        return sessions();
      },
    });
    await alerted(row.alerts.length);
    // An observer sends the alerts that are on their way before it stops.
    await expect.poll(async () => (await sessions()).filter(({ state }) => /thinking|active/.test(state))).toEqual([]);
    await observer.stop();
    expect(stage.alerts()).toEqual(row.alerts);
    if (mode === "record" && row.inTmux) save(row, scratch, reachedAfter);
  });
}
