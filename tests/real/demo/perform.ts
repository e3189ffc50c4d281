import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createScratch, type Scratch } from "../../support/scratch.js";
import { installLoggingHooks } from "../recording/logging-hooks.js";
import { createStage } from "../support/stage.js";
import type { Scene } from "./scene.js";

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

/** Copilot's hooks don't carry its last message, so fleet reads that from the transcript. */
function spokenLines(scratch: Scratch, { input }: HookCall) {
  const path = `.copilot/session-state/${input.sessionId}/events.jsonl`;
  if (!existsSync(scratch.path(path))) return {};
  const lines = scratch.read(path).split("\n").slice(0, -1);
  // A message must be older than the hook that ends its turn, whenever that is replayed.
  const timestamp = new Date(0);
  const text = lines
    .map((line) => JSON.parse(line))
    .filter(({ type, data }) => type === "assistant.message" && data.content)
    .map(({ type, data: { content } }) => `${JSON.stringify({ type, timestamp, data: { content } })}\n`)
    .join("");
  return text ? { [path]: text } : {};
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
    if (calls.at(-1).hook === "agentStop")
      await agent.pane.until("the transcript", () => Object.keys(spokenLines(scratch, calls[0])).length > 0);
    const head = `${folder}/.git/HEAD`;
    // An edit that is still to be approved is shown against its file.
    const asked = Object.keys(scene.files ?? {})
      .map((file) => `${folder}/${file}`)
      .filter((file) => calls.at(-1).hook === "PermissionRequest" && JSON.stringify(calls.at(-1)).includes(file));
    const read = Object.fromEntries([head, ...asked].map((file) => [file, scratch.read(file)]));
    return { calls, files: { ...read, ...spokenLines(scratch, calls[0]) }, home: scratch.home };
  } finally {
    await scratch.dispose();
  }
}
