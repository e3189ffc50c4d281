import { describe, expect, test } from "vitest";
import {
  answer,
  ask,
  by,
  call,
  clockAt,
  exit,
  fail,
  finish,
  from,
  info,
  inProcess,
  interrupt,
  notify,
  play,
  prompt,
  result,
  seen,
  settled,
  spawn,
  start,
  status,
  stop,
  timeOf,
} from "./story.js";

describe("a turn", () => {
  test("goes from its prompt through its calls to its end", () => {
    const { session } = play(
      [start(), "idle/new"],
      [prompt("fix it"), "thinking"],
      [call("build"), "active"],
      [call("lint"), "active"],
      [result("lint", { failed: true }), "active"],
      [result("build"), "thinking"],
      [stop({ last_assistant_message: "Fixed" }), "idle/done"],
    );
    expect(session).toMatchObject({ prompt: "fix it", lastMessage: "Fixed", seen: false, since: timeOf(7) });
    expect(session.turns[0].calls.map((c) => `${c.summary} ${c.result}`)).toEqual(["lint failed", "build ok"]);
    expect(session.evidence.at(-1)).toMatchObject({ event: "Stop", via: "hook", at: timeOf(7) });
  });

  test.each([
    ["rate_limit", "failed/rate_limit"],
    ["auth", "failed/auth"],
    ["anything else", "failed/api"],
  ])("fails with %s until the next prompt", (reason, state) => {
    expect(play(prompt("a"), call("x"), [fail(reason), state], [seen(), state]).session.activity).toBe("no");
    play(prompt("a"), fail(reason), [prompt("b"), "thinking"], [stop(), "idle/done"]);
  });

  test.each([
    ["the model", []],
    ["a tool", [call("x")]],
    ["a dialog", [call("x"), ask("x")]],
  ])("is interrupted by Esc during %s, with or without a hook", (_, before) => {
    for (const end of [interrupt(), status("idle")]) {
      const { session } = play(prompt("a"), ...before, [end, "idle/interrupted"]);
      expect(session).toMatchObject({ seen: true, requests: [] });
    }
  });

  test("stays active through a silent tool", () => {
    play(
      prompt("a"),
      call("sleep 600"),
      [clockAt(62, info()), "active"],
      [clockAt(63, notify("idle_prompt")), "active"],
    );
  });

  test("takes in a prompt that is typed in mid-turn", () => {
    const turn = { turn_id: "1" };
    const { session } = play(prompt("a", turn), call("x"), ask("x"), [prompt("b", turn), "waiting/permission"]);
    expect(session).toMatchObject({ prompt: "b", turns: [{ prompt: "a" }] });
  });

  test("is over once the next begins, though its end was never heard", () => {
    const { session } = play(prompt("a"), call("x"), ask("x"), [prompt("b"), "thinking"]);
    expect(session.turns.map(({ outcome }) => outcome)).toEqual(["interrupted", null]);
  });

  test("is not ended by the last one's end when it was queued", () => {
    play(
      prompt("a", { turn_id: "1" }),
      stop({ turn_id: "1" }),
      prompt("b", { turn_id: "2" }),
      [stop({ turn_id: "1", via: "transcript" }), "thinking"],
      [stop({ turn_id: "2" }), "idle/done"],
    );
  });

  test("needs no prompt", () => {
    const { session } = play(start(), [stop(), "idle/done"], [call("x"), "active"], [stop(), "idle/done"]);
    expect(session.turns).toHaveLength(2);
  });

  test("goes on through a compaction", () => {
    const { session } = play(prompt("a"), [finish("compactor"), "thinking"], [info(), "thinking"], stop());
    expect(session.turns).toHaveLength(1);
  });

  test.each([
    [stop(), "idle/done", null],
    [fail("auth"), "failed/auth", "no"],
  ])("is left as it ended by a compaction after it: %j", (end, state, activity) => {
    const { session } = play(
      prompt("a"),
      end,
      [status("working"), "thinking"],
      finish("compactor"),
      [status("idle"), state],
      [from(3, status("working")), state],
    );
    expect(session).toMatchObject({ activity, turns: [{ prompt: "a" }] });
  });
});

describe("a request", () => {
  test.each(["permission", "question", "plan", "input"])("of kind %s waits until its call ends", (request_kind) => {
    play(prompt("a"), call("x"), [ask("x", { request_kind }), `waiting/${request_kind}`], [result("x"), "thinking"]);
  });

  test.each([status("working"), answer()])("that is approved is active at once: %j", (approval) => {
    play(
      prompt("a"),
      call("sleep 60"),
      ask("sleep 60"),
      [approval, "active"],
      [from(3, status("waiting")), "active"],
      [from(4.1, notify("permission_prompt")), "active"],
      [from(3, ask("sleep 60")), "active"],
    );
  });

  test.each([settled(), answer({ failed: true })])("that is refused lets the turn go on: %j", (refusal) => {
    const { session } = play(prompt("a"), call("x"), ask("x"), [refusal, "thinking"]);
    expect(session.turns[0].calls).toMatchObject([{ result: "unfinished" }]);
  });

  test("outlasts other calls and other requests", () => {
    const { session } = play(
      ...[prompt("a"), call("x"), call("y"), call("z"), ask("x"), ask("y")],
      [result("z"), "waiting/permission"],
      [answer(), "waiting/permission"],
      [from(8, answer()), "waiting/permission"],
    );
    expect(session.requests).toMatchObject([{ summary: "y" }]);
  });

  test("is not raised when its answer was heard first", () => {
    play(prompt("a"), call("x"), answer(), [from(2.5, ask("x")), "active"]);
  });

  test("is taken to be about the latest call when only a dialog is seen", () => {
    const { session } = play(prompt("a"), call("Which?", { request_kind: "question" }), [
      status("waiting"),
      "waiting/question",
    ]);
    expect(session.activity).toBe("Which?");
    play(prompt("a"), status("waiting"), [from(1.9, call("Plan", { request_kind: "plan" })), "waiting/plan"]);
  });

  describe("whose dialog opens after the turn", () => {
    const plan = ask("Plan", { request_kind: "plan", outlasts_turn: true, via: "transcript" });
    const pane = info({ via: "pane", env: {}, terminal: { kind: "tmux", id: "%1", label: "w" } });

    test("stays until the next prompt, in either order", () => {
      play(prompt("a"), plan, [stop(), "waiting/plan"], [prompt("go"), "thinking"]);
      play(prompt("a"), stop(), [from(1.9, plan), "waiting/plan"]);
    });

    test("is cleared by a look only where no pane can tell", () => {
      play(prompt("a"), plan, stop(), [seen(), "idle/done"], [from(2, plan), "idle/done"]);
      play(prompt("a"), pane, plan, stop(), [seen(), "waiting/plan"]);
    });
  });
});

describe("a subagent", () => {
  test("in the foreground works within its parent's call", () => {
    const { session } = play(
      ...[prompt("a"), call("Agent"), spawn("kid")],
      [by("kid", call("x")), "active"],
      [by("kid", result("x")), "active"],
      [finish("kid", { resumes: true }), "active"],
      [result("Agent"), "thinking"],
      [stop(), "idle/done"],
    );
    expect(session.turns).toMatchObject([{ callCount: 2 }]);
  });

  test("in the foreground dies with an interrupted turn, and one in the background doesn't", () => {
    play(prompt("a"), call("Agent"), spawn("kid"), by("kid", ask("x")), [interrupt(), "idle/interrupted"]);
    play(prompt("a"), spawn("kid"), [interrupt(), "active"], [finish("kid"), "idle/interrupted"]);
  });

  test("in the background keeps the turn open until the parent's last word", () => {
    const { session } = play(
      ...[prompt("a"), spawn("kid")],
      [stop({ subagents: ["kid"] }), "active"],
      [finish("kid", { resumes: true }), "thinking"],
      [from(3, stop({ subagents: ["kid"] })), "thinking"],
      [prompt(null), "thinking"],
      [from(3, stop({ subagents: ["kid"] })), "thinking"],
      [stop({ subagents: [] }), "idle/done"],
    );
    expect(session).toMatchObject({ prompt: "a", turns: [{ outcome: "done" }] });
  });

  test("ends the turn if it is the last and the parent won't go on", () => {
    play(prompt("a"), spawn("one"), spawn("two"), stop(), [finish("one"), "active"], [finish("two"), "idle/done"]);
  });

  test("ends the turn if it had stopped before the parent did", () => {
    play(prompt("a"), spawn("kid"), [stop(), "active"], [from(2.9, finish("kid", { resumes: true })), "idle/done"]);
  });

  test("is known from the parent's stop alone", () => {
    expect(play(prompt("a"), [stop({ subagents: ["kid"] }), "active"]).session.subagents).toBe(1);
  });

  test.each([stop({ subagents: [] }), status("idle")])("that is killed is found out by %j", (sign) => {
    play(prompt("a"), spawn("kid"), by("kid", call("x")), stop({ subagents: ["kid"] }), [sign, "idle/done"]);
  });

  test("at work doesn't end its parent's wait", () => {
    const work = [call("y"), result("y"), settled(), stop()].map((event) => [by("kid", event), "waiting/permission"]);
    play(prompt("a"), spawn("kid"), call("x"), ask("x"), ...work, [result("x"), "thinking"]);
  });

  test.each([
    ["names it", by("kid", ask("x"))],
    ["doesn't name it", ask("x")],
  ])("still waits when its parent stops, if the request %s", (_, request) => {
    play(
      ...[prompt("a"), spawn("kid"), by("kid", call("x")), request],
      [settled(), "waiting/permission"],
      [stop(), "waiting/permission"],
      [prompt("b"), "waiting/permission"],
      [by("kid", result("x")), "active"],
    );
  });

  test("and its parent may ask for the same thing", () => {
    play(
      ...[prompt("a"), by("kid", call("x")), by("kid", ask("x")), call("x"), ask("x")],
      [by("kid", result("x")), "waiting/permission"],
      [result("x"), "active"],
    );
  });
});

test.each([
  ["runs", call("ls")],
  ["is interrupted", interrupt()],
  ["fails", fail("api")],
  ["is killed", exit(7)],
  ["ends with no words", stop()],
])("a turn that %s doesn't show the answer of the turn before", (_, end) => {
  const said = stop({ last_assistant_message: "All tests pass." });
  const { session } = play(prompt("Test", inProcess(7)), said, prompt("Deploy"), end);
  expect(session.lastMessage).toBeNull();
  expect(session.turns.map(({ message }) => message)).toEqual(["All tests pass.", null]);
});

test("a compaction, which is no turn, leaves the last answer in place", () => {
  const said = stop({ last_assistant_message: "All tests pass." });
  expect(play(prompt("Test"), said, status("working"), status("idle")).session.lastMessage).toBe("All tests pass.");
});

test("a last message that the transcript dates to an earlier turn is not this turn's", () => {
  const first = [[prompt("one")], [stop({ last_assistant_message: "First" })], [prompt("two")]];
  const endedWith = (message_at) => play(...first, [stop({ last_assistant_message: "Said", message_at })]).session;
  expect(endedWith(timeOf(2)).lastMessage).toBeNull();
  expect(endedWith(timeOf(4)).lastMessage).toBe("Said");
});
