// Keeps a home folder of this version in fixtures/releases/, for every later version to open.
// Usage, once for each release and after a build: npx tsx tests/record-release.ts
import { isUtf8 } from "node:buffer";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fleetPaths } from "@fleet/hook-client";
import { listInbox } from "@fleet/journal";
import { run } from "./support/cli.js";
import { createRepository } from "./support/git.js";
import { claudeInput, entriesUnder, inboxFiles, poseAsObserver } from "./support/hooks.js";
import { fleetOk, startObserver, type TestObserver } from "./support/observer.js";
import { HOME, openReplyEditor, RELEASES_FOLDER, type Release, readAll, readLaterData } from "./support/releases.js";
import { createScratch } from "./support/scratch.js";
import { standIn } from "./support/stand-in.js";
import { startPlugin } from "./support/stand-in-plugin.js";
import { installStandIn } from "./support/stand-in-program.js";
import { KEYS } from "./support/terminal.js";
import { until } from "./support/until.js";

const AT = { cwd: "/projects/past", timestamp: "2026-01-02T03:04:05Z" };
const REPLY = {
  id: "m1",
  model: "big",
  content: [{ type: "text", text: "Moved." }],
  usage: { input_tokens: 2000, output_tokens: 500 },
};
const TRANSCRIPT = [
  { type: "user", uuid: "u1", parentUuid: null, message: { content: "Move the cart" }, ...AT },
  { type: "assistant", uuid: "a1", parentUuid: "u1", message: REPLY, ...AT },
];
const originals = {
  ".claude/projects/-projects-past/aaaaaaaa-1.jsonl": TRANSCRIPT.map((row) => `${JSON.stringify(row)}\n`).join(""),
  ".claude/settings.json": '{\n\t"theme": "dark",\n\t"hooks": {}\n}',
  ".gemini/settings.json": '// Mine\r\n{ "ui": { "theme": "Ayu" } }\r\n',
};
const TINY = 'module.exports = { apiVersion: 1, name: "tiny", label: "Tiny", normalize: () => [] };\n';
const CALL = { tool_name: "Bash", tool_input: { command: "npm test" }, tool_use_id: "t1" };
/** Programs, which an upgrade replaces; what only a running observer needs; and a cache that is tied to this disk. */
const NOT_STORED = /\/(clients|locks|cache\/history)\/|\/observer\.(pid|log)$/;

const scratch = createScratch({ files: { ...originals, "tiny.cjs": TINY } });
const paths = fleetPaths(scratch.env);
const fleet = (line: string, input?: string) => fleetOk(scratch, line.split(" "), { input });

/** With pid 1 the agent's process counts as unknown, so the row is the same on any machine. */
const fire = (session_id: string, event: string, fields = {}) =>
  run(scratch, paths.launcher, ["claude", event, "1"], {
    input: claudeInput(event, { session_id, cwd: `/projects/${session_id}`, ...fields }),
  });

async function configure() {
  installStandIn(scratch);
  await fleet("adapter add ./tiny.cjs");
  await fleet("hooks install --yes --tools claude,codex,copilot,gemini,grok,cursor,antigravity,pi,opencode");
  await fleet("model add claude --name work --model big --base-url http://127.0.0.1:1 --key-stdin", "dummy-key");
  await fleet("model add claude --name spare --key-env SPARE_KEY");
  await fleet("model env work set DEBUG 1");
  await fleet("lb add --name both --models work,spare");
  await fleet("config set alerts.remindAfter 2m");
  await fleet("notify --no-sound");
  await fleet("config set control.enabled true --yes");
  writeFileSync(paths.prices, JSON.stringify({ big: { input: 3, output: 15 } }));
}

/** Leaves a worktree and its record, the choices of the last task, and a session with a launch id. */
async function startTask() {
  createRepository(scratch, "shop", { "a.txt": "a\n" }, "--template=");
  rmSync(scratch.path(".gitconfig"));
  await fleetOk(scratch, ["new", "work", "--worktree", "carts"], { cwd: scratch.path("shop"), env: { LEAVE: "1" } });
}

/** Leaves a queue whose session has ended, a reply in the dashboard's history, and a draft. */
async function typePrompts(observer: TestObserver) {
  const agent = standIn(scratch, "claude", { session_id: "queued", cwd: "/projects/queued" });
  await agent.fire("UserPromptSubmit", { prompt: "Work" });
  startPlugin(scratch, "queued", join(scratch.root, "orders"));
  await until("the plugin", async () => (await observer.list()).some(({ actions }) => actions?.includes("queue")));
  await fleet("send queued - --queue", "First line\nand the café’s second");
  const replying = await openReplyEditor(scratch, "queued");
  replying.press("Then the docs");
  await replying.waitFor("Then the docs");
  replying.press(KEYS.enter);
  await replying.waitFor("Queued for queued");
  replying.press("q");
  await replying.exited;
  await agent.fire("SessionEnd");

  const drafting = await openReplyEditor(scratch, "working");
  drafting.press("Half a thought");
  await drafting.waitFor("Half a thought");
  drafting.press(KEYS.escape);
  await until("the draft to be saved", () => readFileSync(paths.drafts, "utf8").includes("Half a thought"));
  // A dashboard that outlived the observer would start another.
  drafting.press("q");
  await drafting.exited;
}

async function work() {
  const observer = await startObserver(scratch);
  await fleet("web start --port 0 --yes");
  await fleet("web stop");
  const crashing = standIn(scratch, "codex", { session_id: "crashed" });
  await crashing.fire("UserPromptSubmit", { prompt: "Migrate" });
  await observer.list();
  await crashing.kill();
  await fleet("wait codex:crashed --for failed");
  for (const session of ["done", "working", "asking"]) {
    await fire(session, "UserPromptSubmit", { prompt: "Fix the café’s test" });
    await fire(session, "PreToolUse", CALL);
  }
  await fire("done", "PostToolUse", CALL);
  await fire("done", "Stop", { last_assistant_message: "Fixed." });
  await observer.send("not JSON\n", { event: "Stop", tool: "script", session_id: "nightly" });
  await observer.call("mark", { session: "claude:done", as: "Mute" });
  await fleet("rename claude:done Tests");
  await startTask();
  await typePrompts(observer);
  await fleet("usage --all");
  await fleet("observer stop");
  // One event is after the snapshot, and one is still in the inbox.
  await fire("asking", "PermissionRequest", CALL);
  await until("a client to collect", () => inboxFiles(scratch).length === 0);
  poseAsObserver(scratch);
  await fire("working", "PostToolUse", CALL);
  writeFileSync(paths.hosts, JSON.stringify({ hosts: [{ name: "lab", destination: "me@lab.invalid" }] }));
}

try {
  await configure();
  await work();
  const stored = entriesUnder(scratch.home).filter((entry) => entry.isFile() && !NOT_STORED.test(entry.fullPath));
  const files = stored.map(({ fullPath }) => ({
    file: relative(scratch.home, fullPath),
    bytes: readFileSync(fullPath),
  }));
  const encoded = (as: "utf8" | "base64") =>
    Object.fromEntries(
      files
        .filter(({ bytes }) => isUtf8(bytes) === (as === "utf8"))
        .map(({ file, bytes }) => [file, bytes.toString(as)]),
    );
  scratch.program("ssh", "exit 255");
  const release: Release = {
    version: (await fleet("--version")).trim(),
    recordedAt: Math.floor(listInbox(paths)[0].writtenAt),
    originals,
    files: encoded("utf8"),
    binaries: encoded("base64"),
    readings: await readAll(scratch),
    laterReadings: await startObserver(scratch).then(() => readLaterData(scratch)),
  };
  const text = JSON.stringify(release, null, 1).replaceAll(scratch.home, HOME).replaceAll(process.execPath, "node");
  writeFileSync(new URL(`${release.version}.json`, RELEASES_FOLDER), `${text}\n`, { flag: "wx" });
} finally {
  await scratch.dispose();
}
