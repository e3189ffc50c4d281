import { expect, test } from "vitest";
import { by, call, finish, from, inProcess, play, prompt, spawn, start, stop } from "./story.js";

const asItself = (id, event) => ({ ...by(id, event), session_id: id });
const bareRequest = { event: "Request", request_kind: "permission", message: "Permission requested" };

test("a subagent that reports under its own id works in its parent's row, and never has one", () => {
  const { rows, needs } = play(
    asItself("stray", call("Bash: ls")),
    prompt("Go"),
    spawn("a"),
    asItself("a", call("Bash: rm x")),
    [bareRequest, "waiting/permission"],
    from(5, bareRequest),
    asItself("a", finish("a")),
    stop(),
  );
  expect([rows, needs]).toEqual([{ s: "idle/done" }, ["permission: Bash: rm x", "done"]]);
});

test("where a process runs several sessions, a new one replaces only those at rest", () => {
  const opened = (session_id) => start({ session_id, replaces: true, concurrent: true, ...inProcess(7) });
  expect(play(opened("s"), prompt("Go"), opened("second"), opened("third")).rows).toEqual({
    s: "thinking",
    third: "idle/new",
  });
});

test("it also replaces one whose stop isn't confirmed yet, which comes back if it goes on after all", () => {
  const opened = (session_id) => start({ session_id, replaces: true, concurrent: true, ...inProcess(7) });
  const cleared = [opened("s"), prompt("Go"), stop({ unconfirmed: true }), opened("second")];
  expect(play(...cleared).rows).toEqual({ second: "idle/new" });
  expect(play(...cleared, call("Bash: make")).rows).toEqual({ s: "active", second: "idle/new" });
});

test.each(["SessionStart", "SessionInfo"])("%s replaces a found row whose start dialog has closed unseen", (event) => {
  const found = { session_id: "pid-7", via: "process", ...inProcess(7) };
  const dialog = { ...found, event: "Request", request_kind: "input", summary: "Trust?", outlasts_call: true };
  const matched = { event, replaces: true, concurrent: true, ...inProcess(7) };
  const { rows } = play({ ...found, event: "Found" }, [dialog, "waiting/input"], prompt("Go"), matched);
  expect(rows).toEqual({ s: "thinking" });
});
