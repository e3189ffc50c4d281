import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { stopObserver } from "@fleet/observer-core/client";
import { FleetEvent, LIMITS, Session } from "@fleet/protocol";
import { expect, test } from "vitest";
import { startObserver } from "../support/observer.js";
import { testHome } from "../support/test-home.js";

const stop = (fields: object = {}) => ({ event: "Stop", session_id: "s1", ...fields });

test("lines that don't parse are counted, and those around them are kept", async () => {
  const observer = await startObserver(testHome());
  const malformed = ["{oops\n", Buffer.from([0xff, 0, 10])];
  const unusable = ["null\n", "[]\n", "7\n", { event: "Stop" }, stop({ session_id: {} })];
  await observer.send(
    stop(),
    ...malformed,
    ...unusable,
    `${"[".repeat(65)}\n`,
    JSON.stringify(stop({ session_id: "s2" })),
  );
  const { sessions, skipped, faults } = await observer.call("status", {});
  expect({ sessions, skipped, faults }).toEqual({
    sessions: 2,
    skipped: { malformed: 2, unusable: 5, too_deep: 1 },
    faults: {},
  });
});

test("a split character stays whole, and an endless line is cut off while others are served", async () => {
  const observer = await startObserver(testHome());
  const socket = connect(observer.paths.reportSocket).resume();
  const line = Buffer.from(`${JSON.stringify(stop({ last_assistant_message: "日本語" }))}\n`);
  const cut = line.indexOf("本") + 1;
  socket.write(Buffer.concat([Buffer.from("null\n"), line.subarray(0, cut)]));
  const skipped = async () => (await observer.call("status", {})).skipped;
  await expect.poll(skipped).toEqual({ unusable: 1 });
  socket.write(line.subarray(cut));
  socket.write("x".repeat(3 * LIMITS.lineBytes));
  await expect.poll(skipped).toEqual({ unusable: 1, too_large: 1 });
  await observer.send(stop({ session_id: "s2" }));

  await once(socket.end(`\n${JSON.stringify(stop({ session_id: "s3" }))}\n`), "close");
  expect(await observer.list()).toMatchObject([{ lastMessage: "日本語" }, { sessionId: "s2" }, { sessionId: "s3" }]);
  expect(await skipped()).toEqual({ unusable: 1, too_large: 1 });
});

test("wrong types and hostile ids lose no event and write nothing out of place, now or at the next start", async () => {
  const models = ".config/claude-code-fleet/models.json";
  const home = testHome({ files: { [models]: "{}" } });
  const first = await startObserver(home);
  const before = readdirSync(first.paths.home);
  const ids = ["../models", "../../../x", "a/b", "..", "x".repeat(300), "a\0b", "__proto__", "\ud800"];
  const fields = Object.keys(FleetEvent.shape).filter((field) => !["event", "session_id", "tool"].includes(field));
  const wrong = [{ a: [] }, [null], -1.5, 2 ** 40, true, "\0"].flatMap((value, index) =>
    ["SessionStart", "PreToolUse", "Request", "Notification", "Stop"].map((event) => ({
      ...Object.fromEntries(fields.map((field) => [field, value])),
      event,
      timestamp: "now",
      session_id: `wrong-${index}`,
    })),
  );
  await first.send(...ids.map((session_id) => stop({ session_id })), ...wrong);
  const { seq, skipped, faults } = await first.call("status", {});
  expect({ seq, skipped, faults }).toEqual({ seq: ids.length + wrong.length, skipped: {}, faults: {} });
  const sessions = await first.list();
  expect(
    Session.array()
      .parse(sessions)
      .map(({ sessionId }) => sessionId),
  ).toEqual(expect.arrayContaining(ids.map((id) => id.toWellFormed())));
  expect(readdirSync(first.paths.sessions)).toHaveLength(sessions.length);
  expect(readdirSync(first.paths.home)).toEqual(before);
  expect([readdirSync(home.home), home.read(models)]).toEqual([[".config"], "{}"]);

  await stopObserver(first.paths);
  rmSync(join(first.paths.journal, "snapshot.json"));
  expect(await (await startObserver(home)).list()).toEqual(sessions);
});
