import { chmodSync, existsSync, utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { movableClock } from "../support/clock.js";
import { fleetOk, startObserver } from "../support/observer.js";
import { HOME, openReplyEditor, type Release, readAll, readLaterData, releases } from "../support/releases.js";
import { KEYS } from "../support/terminal.js";
import { testHome } from "../support/test-home.js";

/** The release's home, at the moment that it was recorded. */
function restore(stored: Release) {
  const scratch = testHome();
  const release: Release = JSON.parse(JSON.stringify(stored).replaceAll(HOME, scratch.home));
  const writtenAt = (release.recordedAt + 0.5) / 1000;
  const binaries = Object.entries(release.binaries ?? {}).map(
    ([file, text]) => [file, Buffer.from(text, "base64")] as const,
  );
  for (const [file, content] of [...Object.entries(release.files), ...binaries]) {
    scratch.write(file, content);
    chmodSync(scratch.path(file), file.endsWith("/hook") ? 0o700 : 0o600);
    utimesSync(scratch.path(file), writtenAt, writtenAt);
  }
  scratch.program("ssh", "exit 255");
  movableClock(scratch).setAhead(release.recordedAt + 1000 - Date.now());
  return { scratch, release };
}

describe.each(releases())("the files of $version", (stored) => {
  test("give back all that they held, with and without an observer", async () => {
    const { scratch, release } = restore(stored);
    expect(await readAll(scratch)).toMatchObject(release.readings);

    const observer = await startObserver(scratch);
    const { events, sessions, ...settings } = release.readings;
    const observed = await readAll(scratch);
    expect(observed).toMatchObject(settings);
    expect(observed.events.slice(0, events.length)).toMatchObject(events);
    // Only an observer can say whether a request is answerable.
    const held = sessions.map(({ requests, ...rest }) => ({ ...rest, requests: requests.map(({ id }) => ({ id })) }));
    expect(observed.sessions).toMatchObject(held);
    expect((await observer.call("status", {})).skipped).toEqual({ malformed: 1 });

    const { token, ingestSecret } = JSON.parse(release.files[".config/claude-code-fleet/web.json"]);
    const web = await fleetOk(scratch, ["web", "start", "--port", "0", "--yes", "--json"]);
    expect(JSON.parse(web)).toMatchObject({ token, ingestSecret });
  });

  test.runIf(stored.laterReadings)("give back their queues, worktrees, history, prices and drafts", async () => {
    const { scratch, release } = restore(stored);
    scratch.program("claude", "");
    await startObserver(scratch);
    const read = await readLaterData(scratch);
    expect(read).toMatchObject(release.laterReadings);
    // A recording that lacked a kind of data would match too.
    const { queue, worktrees, history, usage, lastProfile } = read;
    for (const each of [queue[0], worktrees[0], history[0], usage.total.cost, lastProfile]) expect(each).toBeTruthy();

    const { drafts, sent } = JSON.parse(release.files[".config/claude-code-fleet/drafts.json"]);
    const { name } = release.readings.sessions.find(({ id }) => id === drafts[0].session);
    const terminal = await openReplyEditor(scratch, name);
    await terminal.waitFor(drafts[0].text);
    terminal.press(KEYS.up);
    await terminal.waitFor(sent.at(-1));
  });

  test("keep their hook entries through an install, and give the agents' settings back", async () => {
    const { scratch, release } = restore(stored);
    const agentFiles = Object.keys(release.files).filter((file) => /^\.(?!config\/claude-code-fleet)/.test(file));
    const tools = "claude,codex,copilot,gemini,grok,cursor,antigravity";
    await fleetOk(scratch, ["hooks", "install", "--yes", "--tools", tools]);
    for (const file of agentFiles) expect(scratch.read(file), file).toBe(release.files[file]);

    await fleetOk(scratch, ["hooks", "remove", "--yes"]);
    const left = agentFiles.filter((file) => existsSync(scratch.path(file))).map((file) => [file, scratch.read(file)]);
    expect(Object.fromEntries(left)).toEqual(release.originals);
  });
});
