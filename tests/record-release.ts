// Keeps a home folder of this version in fixtures/releases/, for every later version to open.
// Usage, once for each release and after a build: npx tsx tests/record-release.ts
import { readFileSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { fleetPaths } from "@fleet/hook-client";
import { listInbox } from "@fleet/journal";
import { run } from "./support/cli.js";
import { claudeInput, entriesUnder, inboxFiles, poseAsObserver } from "./support/hooks.js";
import { fleetOk, startObserver } from "./support/observer.js";
import { HOME, RELEASES_FOLDER, type Release, readAll } from "./support/releases.js";
import { createScratch } from "./support/scratch.js";
import { standIn } from "./support/stand-in.js";
import { until } from "./support/until.js";

const originals = {
  ".claude/settings.json": '{\n\t"theme": "dark",\n\t"hooks": {}\n}',
  ".gemini/settings.json": '// Mine\r\n{ "ui": { "theme": "Ayu" } }\r\n',
};
const TINY = 'module.exports = { apiVersion: 1, name: "tiny", label: "Tiny", normalize: () => [] };\n';
const CALL = { tool_name: "Bash", tool_input: { command: "npm test" }, tool_use_id: "t1" };
/** Programs, which an upgrade replaces, and what only a running observer needs. */
const NOT_STORED = /\/(clients|locks)\/|\/observer\.(pid|log)$/;

const scratch = createScratch({ files: { ...originals, "tiny.cjs": TINY } });
const paths = fleetPaths(scratch.env);
const fleet = (line: string, input?: string) => fleetOk(scratch, line.split(" "), { input });

/** With pid 1 the agent's process counts as unknown, so the row is the same on any machine. */
const fire = (session_id: string, event: string, fields = {}) =>
  run(scratch, paths.launcher, ["claude", event, "1"], {
    input: claudeInput(event, { session_id, cwd: `/projects/${session_id}`, ...fields }),
  });

async function configure() {
  await fleet("adapter add ./tiny.cjs");
  await fleet("hooks install --yes --tools claude,codex,copilot,gemini,grok,cursor,antigravity,pi,opencode");
  await fleet("model add claude --name work --model big --base-url http://127.0.0.1:1 --key-stdin", "dummy-key");
  await fleet("model add claude --name spare --key-env SPARE_KEY");
  await fleet("model env work set DEBUG 1");
  await fleet("lb add --name both --models work,spare");
  await fleet("config set alerts.remindAfter 2m");
  await fleet("notify --no-sound");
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
  const files = stored.map(({ fullPath }) => [relative(scratch.home, fullPath), readFileSync(fullPath, "utf8")]);
  const release: Release = {
    version: (await fleet("--version")).trim(),
    recordedAt: Math.floor(listInbox(paths)[0].writtenAt),
    originals,
    files: Object.fromEntries(files),
    readings: await readAll(scratch),
  };
  const text = JSON.stringify(release, null, 1).replaceAll(scratch.home, HOME).replaceAll(process.execPath, "node");
  writeFileSync(new URL(`${release.version}.json`, RELEASES_FOLDER), `${text}\n`, { flag: "wx" });
} finally {
  await scratch.dispose();
}
