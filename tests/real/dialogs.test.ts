import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fleetOk, shown } from "../support/observer.js";
import { openRequests, writeConfig } from "../support/requests.js";
import { until } from "../support/until.js";
import { claude, codex } from "./support/drivers/index.js";
import { call, plan, say, shellWithApproval } from "./support/model/steps.js";
import { LAST_MESSAGE, PLAN, PROMPT } from "./support/moments.js";
import { observedStage } from "./support/state-table.js";

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join("");

/** The numbered lines that a diff adds and removes, as any of the screens draws them. */
const changedRows = (screen: string) =>
  [...screen.matchAll(/^ *(\d+) ([-+])(.*)$/gm)].map(([, number, sign, text]) => `${number} ${sign}${text}`);

const linesOf = (path: string) =>
  readFileSync(path, "utf8")
    .match(/.*\r?\n|.+/g)
    ?.map((line) => line.replace(/\r?\n/, "")) ?? [];

/** The lines that a file will have, if fleet's diff is true. */
function predicted({ path, hunks }) {
  const lines = existsSync(path) ? linesOf(path) : [];
  for (const { newStart, lines: rows } of hunks) {
    const side = (sign: string) => rows.filter((row) => row[0] === " " || row[0] === sign).map((row) => row.slice(1));
    lines.splice(newStart - 1, side("-").length, ...side("+"));
  }
  return lines;
}

async function sideBySide(driver, files: Record<string, string>) {
  const stage = await observedStage();
  const { scratch, observer } = stage;
  writeConfig(scratch, { control: { enabled: true } });
  for (const [file, text] of Object.entries(files)) scratch.write(file, text);
  const agent = await stage.start(driver);
  let turns = 0;

  /** Runs a turn with one request, approves it in the terminal, and returns the dialog and fleet's view of it. */
  async function approved(steps, dialog: RegExp) {
    const done = `Turn ${++turns} is over.`;
    await agent.prompt(`Turn ${turns}`, [...steps, say(done)]);
    const { session } = await until("a request", async () => (await openRequests(observer))[0], 45_000);
    const own = await agent.pane.until(String(dialog), () => {
      const ofTurn = agent.pane.text().split(`Turn ${turns}`).at(-1);
      return dialog.test(ofTurn) && ofTurn;
    });
    const fleets = /^Wants [\s\S]*?\n\n/m.exec(await fleetOk(scratch, ["show", session]))[0];
    if (process.env.SHOW_DIALOGS) console.log(`${own}\n\n${fleets}`);
    const changed = (await shown(scratch, session)).requests[0].effect.files.filter(({ hunks }) => hunks);
    const promised = changed.map(predicted);
    await agent.pane.pressUntil("Enter", "the dialog to close", () => !agent.pane.shows(dialog));
    await agent.pane.waitFor(done);
    expect(changed.map(({ path, moveTo }) => linesOf(moveTo?.path ?? path))).toEqual(promised);
    return { own, fleets };
  }
  return { ...stage, agent, approved };
}

const FILES = { "project/long.txt": numbered(12), "project/seven.txt": numbered(7), "project/site/build/x": "" };

test("Claude: fleet shows what its dialog shows, and the file becomes what fleet showed", async () => {
  const asksForEdits = { ...claude, interactive: ["claude", "--permission-mode", "manual"] };
  const odd = "say “hello”\r\nkeep\r\ndrop\r\nkeep\r\n";
  const { scratch, approved } = await sideBySide(asksForEdits, { ...FILES, "project/odd.txt": odd });
  const onFile = (tool: string, name: string, input: object) => {
    const file_path = scratch.path(`project/${name}`);
    return [call("Read", { file_path }), call(tool, { file_path, ...input })];
  };
  // Its dialog may show before the diff in it, so the diff's last line is waited for too.
  const editing = (name: string, input: object, dialog = /want to make this edit/) =>
    approved(onFile("Edit", name, input), dialog);

  const overwrite = await approved(
    onFile("Write", "long.txt", { content: "one\n" }),
    /1 \+one[\s\S]*want to overwrite/,
  );
  expect(overwrite.fleets).toContain("replaces long.txt  1 added, 12 removed");
  expect(changedRows(overwrite.fleets)).toEqual(changedRows(overwrite.own));

  const new_string = numbered(7).replace("line 1", "first").replace("line 7", "last");
  const edit = await editing(
    "seven.txt",
    { old_string: numbered(7), new_string },
    /7 \+last[\s\S]*want to make this edit/,
  );
  expect(edit.fleets).toContain("edits seven.txt  2 added, 2 removed");
  expect(changedRows(edit.fleets)).toEqual(changedRows(edit.own));

  await editing("odd.txt", { old_string: 'say "hello"', new_string: 'say "bye"' });
  await editing("odd.txt", { old_string: "drop", new_string: "" });
  await editing("odd.txt", { old_string: "keep", new_string: "$& kept", replace_all: true });

  const steps = [call("Bash", { command: "cd site" }), shellWithApproval("rm -rf build")];
  const command = await approved(steps, claude.screen.permission);
  expect(command.own).toContain("~/project/site");
  expect(command.fleets).toContain("in ~/project/site\n  rm -rf build");
  expect(existsSync(scratch.path("project/site/build"))).toBe(false);
});

test("Codex: fleet shows what its dialog shows, and the file becomes what fleet showed", async () => {
  // It asks only about a patch that leaves its sandbox.
  const files = { ...FILES, "other/long.txt": numbered(12), "other/seven.txt": numbered(7) };
  const { scratch, approved } = await sideBySide(codex, files);
  const patching = (...lines: string[]) =>
    approved([call("apply_patch", ["*** Begin Patch", ...lines, "*** End Patch\n"].join("\n"))], /following edits/);

  // Codex's own dialog calls this an addition.
  const overwrite = await patching("*** Add File: ../other/long.txt", "+one");
  expect(overwrite.own).toContain("other/long.txt");
  expect(overwrite.fleets).toContain("replaces ~/other/long.txt  outside the project  1 added, 12 removed");
  expect(changedRows(overwrite.fleets)).toEqual(expect.arrayContaining(changedRows(overwrite.own)));

  const edit = await patching(
    ...["*** Update File: seven.txt", "@@", " line 2", "-line 3", "+three"],
    ...["*** Update File: ../other/seven.txt", "*** Move to: ../other/moved.txt", "@@ line 5", "-line 6", "+six"],
  );
  expect(edit.fleets).toContain("and moves it to ~/other/moved.txt  outside the project");
  expect(changedRows(edit.fleets).sort()).toEqual(changedRows(edit.own).sort());
  expect(changedRows(edit.own)).toHaveLength(4);

  const escalated = { sandbox_permissions: "require_escalated", justification: "May I?" };
  const step = call("exec_command", { cmd: "rm -r build", workdir: scratch.path("project/site"), ...escalated });
  const command = await approved([step], codex.screen.permission);
  expect(command.own).toMatch(/May I\?[\s\S]*\$ rm -r build/);
  expect(command.fleets).toContain("in ~/project/site\n  rm -r build\n  reason: May I?");
  expect(existsSync(scratch.path("project/site/build"))).toBe(false);
});

test("Claude: after a plan that fleet approved it still asks, unless another mode was chosen", async () => {
  const { scratch, observer, agent } = await sideBySide(claude, FILES);
  const held = (kind: string) =>
    until(
      kind,
      async () => (await openRequests(observer)).find((each) => each.answerable && each.kind === kind),
      45_000,
    );
  await agent.enterPlanMode();
  await agent.prompt(PROMPT, [plan(PLAN), shellWithApproval("rm long.txt"), say("Left alone.")]);
  const { id, modes } = await held("plan");
  await agent.pane.waitFor(modes[0].label);
  await fleetOk(scratch, ["allow", id]);
  await fleetOk(scratch, ["deny", (await held("permission")).id]);
  await agent.pane.waitFor("Left alone.");
  expect(existsSync(scratch.path("project/long.txt"))).toBe(true);

  await agent.enterPlanMode();
  await agent.prompt("Again", [plan(PLAN), say(LAST_MESSAGE)]);
  await fleetOk(scratch, ["allow", (await held("plan")).id, "--mode", "acceptEdits"]);
  await agent.pane.waitFor("accept edits on");
});
