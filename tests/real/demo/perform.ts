import { execFileSync } from "node:child_process";
import { relative } from "node:path";
import { entriesUnder } from "../../support/hooks.js";
import { createScratch, type Scratch } from "../../support/scratch.js";
import { installLoggingHooks } from "../recording/logging-hooks.js";
import { createStage } from "../support/stage.js";
import type { Scene } from "./scene.js";
import { transcriptsOf } from "./transcripts.js";

export type HookCall = ReturnType<ReturnType<typeof installLoggingHooks>>[number];

export const isMatch = (pattern: RegExp) => (call: HookCall) =>
  pattern.test(`${call.hook} ${JSON.stringify(call.input)}`);

function createProject(scratch: Scratch, { name, files = {}, programs = {} }: Scene) {
  const [project, branch] = name.split(":");
  const folder = `src/${project}`;
  for (const [path, text] of Object.entries({ ".gitignore": "", ...files })) scratch.write(`${folder}/${path}`, text);
  for (const [program, script] of Object.entries(programs)) scratch.program(program, script);
  // A login shell would otherwise lose the stand-ins.
  scratch.write(".bash_profile", `PATH='${scratch.env.PATH}'\n`);
  scratch.write(".gitconfig", "[user]\nname = demo\nemail = demo@example.com\n");
  const git = (...args: string[]) => execFileSync("git", args, { cwd: scratch.path(folder), env: scratch.env });
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "Start");
  git("checkout", "-qB", branch);
  return folder;
}

/** Has the real agent play a scene. Returns its hook calls, and the files that fleet reads beside them. */
export async function perform(scene: Scene) {
  const scratch = createScratch();
  try {
    const stage = await createStage(scratch);
    const hookCalls = installLoggingHooks(scratch, scene.driver.tool);
    const folder = createProject(scratch, scene);
    const agent = await stage.start(scene.driver, { cwd: scratch.path(folder) });
    if (scene.inPlanMode) await agent.enterPlanMode();
    if (scene.prompt) await agent.prompt(scene.prompt, scene.steps(scratch.path(folder)));

    const calls = await agent.pane.until(String(scene.end), () => {
      try {
        const all = hookCalls().sort((a, b) => a.at - b.at);
        const end = all.findIndex(isMatch(scene.end));
        return end === -1 ? undefined : all.slice(0, end + 1);
      } catch (error) {
        // A hook is still writing.
        if (!(error instanceof SyntaxError)) throw error;
      }
    });
    const spoken = await agent.pane.until("the transcript and the title", () => {
      const { rows, titles } = transcriptsOf(scratch, scene);
      const hasTitle =
        !scene.title ||
        [`"${scene.title}"`, `name: ${scene.title}`].some((form) => JSON.stringify([rows, titles]).includes(form));
      const last = scene.steps?.(scratch.path(folder)).at(-1);
      const isOver = /^(agent)?Stop$/.test(calls.at(-1).hook) && last?.kind === "say";
      const hasAnswer = !isOver || JSON.stringify(rows).includes(JSON.stringify(last.text).slice(1, -1));
      return hasTitle && hasAnswer && { rows, titles };
    });
    const head = `${folder}/.git/HEAD`;
    // An edit that is still to be approved is shown against its file.
    const asked = Object.keys(scene.files ?? {})
      .map((file) => `${folder}/${file}`)
      .filter((file) => calls.at(-1).hook === "PermissionRequest" && JSON.stringify(calls.at(-1)).includes(file));
    // The changes of a finished turn are shown, against the files that the scene began with.
    const isFinished = /^(agent)?Stop$/.test(calls.at(-1).hook) && !scene.latest && !scene.seen;
    const inCheckout = entriesUnder(scratch.path(folder))
      .filter((entry) => isFinished && entry.isFile() && !entry.fullPath.includes("/.git"))
      .map(({ fullPath }) => relative(scratch.home, fullPath));
    const read = Object.fromEntries(
      [...(isFinished ? inCheckout : [head]), ...asked].map((file) => [file, scratch.read(file)]),
    );
    const committed = isFinished ? { folder, files: { ".git/HEAD": scratch.read(head), ...scene.files } } : undefined;
    return { calls, rows: spoken.rows, files: { ...read, ...spoken.titles }, committed, home: scratch.home };
  } finally {
    await scratch.dispose();
  }
}
