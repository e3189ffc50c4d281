import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CLI, fleet } from "../support/cli.js";
import { filesHolding, journal } from "../support/hooks.js";
import { CLOSING_QUESTION, LONG_ANSWER } from "../support/long-answer.js";
import { notifications } from "../support/notifications.js";
import { fleetOk, listed, startObserver } from "../support/observer.js";
import { createScratch } from "../support/scratch.js";
import { testHome } from "../support/test-home.js";
import { claudeTranscript, talkingAgent } from "../support/transcripts.js";
import { until } from "../support/until.js";
import { startWeb } from "../support/web.js";

const logOf = async (scratch, ...args: string[]) => JSON.parse(await fleetOk(scratch, ["log", ...args, "--json"]));
const textsOf = ({ items }) => items.map(({ text, summary }) => text ?? summary);

async function observed() {
  const scratch = testHome();
  const agent = talkingAgent(scratch);
  const observer = await startObserver(scratch);
  const read = (query = {}) =>
    observer.list().then(() => observer.call("conversation", { session: agent.id, ...query }));
  return { scratch, agent, observer, read };
}

describe.each([true, false])("with an observer: %s", (isObserved) => {
  test("last and log give all that was said, and fleet keeps and alerts only its start", async () => {
    const scratch = testHome();
    const agent = talkingAgent(scratch);
    if (isObserved) await startObserver(scratch);
    await agent.begin("Greet me");
    expect(await fleet(scratch, ["last", "shop"])).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("has not answered yet"),
    });
    await agent.finish("Hello \x1b[31mthere.");
    expect(await fleetOk(scratch, ["last", "shop"])).toBe("Hello \x1b[31mthere.\n");
    await agent.turn("Move the cart", LONG_ANSWER, () =>
      agent.transcript.call("Bash", { command: "npm test" }, "58 passed"),
    );

    expect(await fleet(scratch, ["last", "shop"])).toEqual({ code: 0, stdout: `${LONG_ANSWER}\n`, stderr: "" });
    expect(textsOf(await logOf(scratch, "shop", "--turns", "1"))).toEqual([
      "Move the cart",
      "Bash: npm test",
      LONG_ANSWER,
    ]);
    expect(await fleetOk(scratch, ["log", "shop", "--full"])).toMatch(
      /^You {2}[\d:]+\nGreet me\n\nClaude {2}[\d:]+\nHello there.\n\nYou.*\nMove the cart\n\n {2}✓ Bash: npm test\n {4}│ 58 passed\n\nClaude.*\n# Summary\n/,
    );
    expect(await fleetOk(scratch, ["ls"])).toMatch(/Should I drop the old table\? +Greet me/);
    expect(await listed(scratch)).toMatchObject([
      { question: CLOSING_QUESTION, lastMessage: expect.stringMatching(/^.{499}…$/s) },
    ]);
    await expect.poll(() => JSON.stringify(notifications(scratch))).toContain("Summary");
    expect(JSON.stringify(notifications(scratch))).not.toContain("Step 20 ");
    await expect.poll(() => filesHolding(scratch.fleetHome, "Step 20 ")).toEqual([]);
  });

  test("a session that left the list an hour ago is still read by its id", async () => {
    const scratch = testHome();
    const agent = talkingAgent(scratch);
    await startObserver(scratch);
    await agent.turn("Greet me", "Hello.");
    await agent.fire("SessionEnd");
    await fleetOk(scratch, ["observer", "stop"]);
    const aged = journal(scratch).map(
      (entry) => `${JSON.stringify({ ...entry, at: entry.at - 3_600_000, timestamp: entry.timestamp - 3_600_000 })}\n`,
    );
    scratch.write(".config/claude-code-fleet/journal/000000000001.jsonl", aged.join(""));
    rmSync(`${scratch.fleetHome}/journal/snapshot.json`, { force: true });
    if (isObserved) await startObserver(scratch);
    expect(await listed(scratch, "--all")).toEqual([]);
    expect(await fleetOk(scratch, ["last", "5e55"])).toBe("Hello.\n");
    expect(await fleet(scratch, ["last", "6e55"])).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("No session fits"),
    });
  });

  test("log --follow prints each item once, says when it was rewound, and ends with the session", async () => {
    const scratch = testHome();
    const agent = talkingAgent(scratch);
    if (isObserved) await startObserver(scratch);
    await agent.turn("Zero", "Not asked for.");
    const first = await agent.turn("One", "First.");
    const child = spawn(process.execPath, [CLI, "log", "shop", "--follow", "--json", "--turns", "1"], {
      env: scratch.env,
    });
    scratch.defer(() => child.kill());
    const [output, closed] = [{ stdout: "", stderr: "" }, once(child, "close")];
    for (const stream of ["stdout", "stderr"]) child[stream].on("data", (chunk) => (output[stream] += chunk));
    const printed = (text: string) => until(text, () => output.stdout.includes(text));
    await printed("First.");
    await agent.begin("Two");
    const finishCall = agent.transcript.call("Bash", { command: "make" });
    await printed("Two");
    finishCall("made");
    await agent.finish("Second.");
    await printed("Second.");
    agent.transcript.rewindTo(first);
    await agent.turn("Three", "Third.");
    await agent.fire("SessionEnd");
    expect(await closed).toEqual([0, null]);
    const items = output.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(items.map(({ text, output }) => text ?? output)).toEqual([
      "One",
      "First.",
      "Two",
      "made",
      "Second.",
      "Three",
      "Third.",
    ]);
    expect(output.stderr).toBe("The conversation was rewound. It goes on from an earlier turn.\n");
  });
});

test("an answer that is written just after its turn's hook is waited for", async () => {
  const { agent, read } = await observed();
  await agent.turn("One", "First.");
  await agent.begin("Two");
  await agent.fire("Stop", { last_assistant_message: "Second." });
  const reading = read({ onlyAnswers: true, limit: 1 });
  await read({ subagent: "other" });
  agent.transcript.answer("Second.");
  expect(await reading).toMatchObject({ items: [{ text: "Second." }], notes: [] });
});

test("pages meet with no gap, and a conversation that hasn't changed is not read again", async () => {
  const { agent, read } = await observed();
  const said = Array.from({ length: 2500 }, (_, index) => (index % 2 ? "Done." : `Task ${index}`));
  for (const [index, text] of said.entries()) agent.transcript[index % 2 ? "answer" : "prompt"](text);
  await agent.fire("SessionStart");
  const pages = [await read()];
  expect(await read({ unless: pages[0].revision })).toMatchObject({ items: [], revision: pages[0].revision });
  while (pages[0].hasEarlier && pages.length < 5) {
    // Another reader in between takes the place that the observer had kept.
    if (pages.length === 1) await read({ limit: 1 });
    pages.unshift(await read({ before: pages[0].items[0].id }));
  }
  expect(pages.map(({ items }) => items.length)).toEqual([500, 1000, 1000]);
  expect(pages.flatMap(textsOf)).toEqual(said);
});

test.concurrent.for([
  ["missing", ({ path }) => rmSync(path), "journal", /can't be found/],
  ["a pipe", ({ path }) => [rmSync(path), execFileSync("mkfifo", [path])], "journal", /can't be found/],
  [
    "of a newer format",
    ({ path }) => writeFileSync(path, '{"v":9,"said":"First."}\n'),
    "journal",
    /nothing that this version/,
  ],
  ["binary", ({ path }) => writeFileSync(path, Buffer.alloc(9000, "\0\xff\n", "latin1")), "journal", /damaged/],
  ["half written", ({ append }) => append('{"type":"user","mess'), "transcript", /half written/],
  ["blocked by a huge line", ({ append }) => append(`"${"x".repeat(17 * 2 ** 20)}"\n`), "transcript", /over 16 MB/],
])(
  "a transcript that is %s gives what can be read, and a note",
  async ([, damage, source, note], { expect, onTestFinished }) => {
    const scratch = createScratch();
    onTestFinished(scratch.dispose);
    const agent = talkingAgent(scratch);
    await agent.turn("One", "First.");
    damage(agent.transcript);
    const log = await logOf(scratch, "shop");
    expect(log).toMatchObject({ source, notes: expect.arrayContaining([expect.stringMatching(note)]) });
    expect(textsOf(log)).toEqual(["One", "First."]);
    expect(await fleet(scratch, ["last", "shop"])).toMatchObject({
      code: 0,
      stdout: "First.\n",
      stderr: expect.stringMatching(note),
    });
  },
);

test("a damaged line loses only itself, a lost answer comes from the journal, and a rewritten file is read anew", async () => {
  const { scratch, agent, read } = await observed();
  await agent.turn("One", "First.");
  agent.transcript.append('{"type":"user","uuid":"torn"\n');
  agent.transcript.rewindTo("torn");
  await agent.begin("Two");
  await agent.fire("Stop", { last_assistant_message: "Second." });
  const damaged = await read();
  expect(textsOf(damaged)).toEqual(["One", "First.", "Two", "Second."]);
  expect(damaged.notes).toEqual([
    expect.stringContaining("only its start is shown"),
    expect.stringContaining("damaged"),
  ]);

  const rewritten = claudeTranscript(scratch, "5e551011-aaaa");
  rewritten.prompt("Other");
  rewritten.answer("Second.");
  expect(textsOf(await read({ from: damaged.items[2].id, unless: damaged.revision }))).toEqual(["Other", "Second."]);
});

test("a report can't choose the file that is served, from the socket or over HTTP", async () => {
  const { scratch, agent, observer, read } = await observed();
  const secret = claudeTranscript(scratch, "", "private/secret.jsonl");
  secret.prompt("The secret prompt");
  secret.answer("The secret answer");
  await agent.turn("One", "First.");
  symlinkSync(secret.path, scratch.path(".claude/link.jsonl"));
  const reports = [
    { session_id: "plain", transcript_path: secret.path },
    { session_id: "linked", transcript_path: scratch.path(".claude/link.jsonl") },
    { session_id: "dotted", transcript_path: `${scratch.home}/.claude/../private/secret.jsonl` },
    { session_id: "../../../private/secret" },
    { session_id: "5e551011-aaaa", transcript_path: secret.path },
  ].map((fields) => ({ event: "SessionInfo", tool: "claude", via: "hook", ...fields }));
  await observer.send(...reports);
  const web = await startWeb(scratch);
  for (const report of reports) await web.ingest("claude", report);
  await web.ingest("claude", { hook_event_name: "Stop", session_id: "posted", transcript_path: secret.path });

  const sessions = await observer.list();
  expect(sessions).toHaveLength(11);
  for (const { id } of sessions) {
    const { status, body } = await web.call("GET", `/api/sessions/${encodeURIComponent(id)}/conversation`);
    expect([status, textsOf(body)]).toEqual([200, id === agent.id ? ["One", "First."] : []]);
  }
  expect(textsOf(await read())).toEqual(["One", "First."]);
  expect(filesHolding(scratch.fleetHome, "The secret")).toEqual([]);
  for (const query of ["subagent=../../secret", "limit=0", "turns=many"])
    expect((await web.call("GET", `/api/sessions/${agent.id}/conversation?${query}`)).status).toBe(400);
});

test("an agent with no transcript is read from the journal, which is said", async () => {
  const scratch = testHome();
  const observer = await startObserver(scratch);
  const session = { tool: "homemade", session_id: "h1", cwd: "/projects/blog" };
  await observer.send(
    { ...session, event: "UserPromptSubmit", prompt: "Write" },
    { ...session, event: "Stop", last_assistant_message: "Written." },
  );
  expect(await fleet(scratch, ["last", "blog"])).toEqual({
    code: 0,
    stdout: "Written.\n",
    stderr: expect.stringMatching(
      /^fleet knows of no transcript that homemade keeps.\nThis is what fleet's journal has/,
    ),
  });
  expect((await fleet(scratch, ["log", "blog", "--turns", "0"])).code).toBe(2);
});

test("last says when its answer is an earlier turn's, and log when earlier turns are lost", async () => {
  const { scratch, agent, read } = await observed();
  await agent.turn("One", "First.");
  await agent.begin("<command-name> is a tag");
  await agent.fire("Interrupt");
  expect(await fleet(scratch, ["last", "shop"])).toMatchObject({
    stdout: "First.\n",
    stderr: expect.stringContaining("an earlier turn's"),
  });
  expect(textsOf(await read())).toContain("<command-name> is a tag");

  agent.transcript.rewindTo("not-in-the-file");
  await agent.turn("Two", "Second.");
  const broken = await read();
  expect([textsOf(broken), broken.notes]).toEqual([["Two", "Second."], [expect.stringContaining("missing from")]]);
});
