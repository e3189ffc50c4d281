import { describe, expect, test } from "vitest";
import {
  ask,
  by,
  call,
  clockAt,
  exit,
  from,
  info,
  inProcess,
  notify,
  play,
  prompt,
  quit,
  seen,
  spawn,
  start,
  status,
  stop,
  timeOf,
} from "./story.js";

const agent = inProcess(100);
const found = { event: "Found", via: "process", session_id: "pid-100", ...agent };

describe("a process", () => {
  test("is listed as found until its session reports", () => {
    expect(play([found, "idle/found"], prompt("a", agent)).rows).toEqual({ s: "thinking" });
  });

  test("that quits or dies at rest is offline", () => {
    play(prompt("a", agent), [quit(), "offline/exited"], [exit(100), "offline/exited"]);
    play(prompt("a", agent), stop(), [exit(100), "offline/exited"]);
  });

  test("that dies in mid-turn has crashed, until that is seen", () => {
    const crash = [prompt("a", agent), call("x"), ask("x"), [exit(100), "failed/crash"]];
    expect(play(...crash).session).toMatchObject({ activity: "x", requests: [] });
    play(...crash, [status("working"), "failed/crash"], [seen(), "offline/exited"]);
  });

  test("that dies while its subagent works has crashed", () => {
    play(prompt("a", agent), spawn("kid"), stop(), [exit(100), "failed/crash"], [from(3, stop()), "failed/crash"]);
  });

  test.each([
    [stop(), "done"],
    [quit(), "interrupted"],
  ])("has not crashed after all if %j was on its way", (end, outcome) => {
    const { session } = play(prompt("a", agent), exit(100), [from(1.9, end), "offline/exited"]);
    expect(session.turns).toMatchObject([{ outcome }]);
  });

  test("is not ended by another's exit", () => {
    play(prompt("a", agent), [exit(200), "thinking"]);
    play(prompt("a"), [exit(100), "thinking"]);
  });

  test("whose pid is used again leaves the old session alone", () => {
    const next = start({ session_id: "next", replaces: true, ...inProcess(100, "2") });
    expect(play(prompt("a", agent), exit(100), next).rows).toEqual({ s: "failed/crash", next: "idle/new" });
  });
});

describe("a session that is resumed", () => {
  test.each([
    ["a crash", exit(100)],
    ["a quit", quit(agent)],
    ["a death that nobody saw", info()],
  ])("after %s starts afresh, whatever is still heard of its old life", (_, end) => {
    const { session } = play(
      prompt("a", { ...agent, env: { TMUX_PANE: "%1" } }),
      call("x"),
      end,
      [start({ ...inProcess(200), env: { TMUX_PANE: "%2" } }), "idle/new"],
      [from(3, quit(agent)), "idle/new"],
      [from(2.5, stop(agent)), "idle/new"],
      [exit(100), "idle/new"],
      [prompt("b"), "thinking"],
    );
    expect(session).toMatchObject({ pid: 200, env: { TMUX_PANE: "%2" }, turns: [{ prompt: "a" }, { prompt: "b" }] });
  });
});

describe("a new session", () => {
  const cleared = start({ session_id: "new", replaces: true, ...agent });

  test("after /clear takes the row, whenever the old one's end comes", () => {
    const old = [prompt("a", agent), stop()];
    for (const rest of [[quit(), cleared], [cleared, quit()], [cleared], [cleared, from(1, prompt("a", agent))]])
      expect(play(...old, ...rest).rows).toEqual({ new: "idle/new" });
  });

  test("gives the row back when the user returns to the old one", () => {
    expect(play(start(agent), cleared, prompt("a", { replaces: true, ...agent })).rows).toEqual({ s: "thinking" });
  });

  test("takes the row after the clock was set back", () => {
    expect(play(start(agent), clockAt(-360, cleared)).rows).toEqual({ new: "idle/new" });
  });

  test("of an agent that another started in the same pane leaves its parent alone", () => {
    const env = { TMUX: "/tmp/t,1,0", TMUX_PANE: "%1" };
    const child = { session_id: "child", replaces: true, env, ...inProcess(200) };
    const { rows } = play(prompt("a", { ...agent, env }), call("agent -p"), start(child), stop(child), quit(child));
    expect(rows).toEqual({ s: "active", child: "offline/exited" });
  });

  test("leaves others alone in a process that has many", () => {
    expect(play(prompt("a", agent), start({ session_id: "b", ...agent })).rows).toEqual({
      s: "thinking",
      b: "idle/new",
    });
  });

  test.each([quit(), exit(100), seen(), { event: "FromALaterRelease" }])("is not made by %j", (event) => {
    play([event, "unlisted"]);
  });
});

describe("a row", () => {
  test("is unseen from a turn's end until a look or a prompt", () => {
    const done = [prompt("a"), stop()];
    expect(play(...done, notify("idle_prompt"), status("idle")).session.seen).toBe(false);
    expect(play(...done, seen()).session).toMatchObject({ seen: true, since: timeOf(2), updatedAt: timeOf(2) });
    expect(play(...done, prompt("b")).session.seen).toBe(true);
    expect(play(...done, seen(), from(2.1, stop())).session.seen).toBe(true);
  });

  test("is muted until it is unmuted", () => {
    expect(play(start(), { event: "Mute" }, prompt("a")).session.muted).toBe(true);
    expect(play(start(), { event: "Mute" }, { event: "Unmute" }).session.muted).toBe(false);
  });

  test("takes no model from a subagent", () => {
    expect(play(start({ model: "big" }), by("kid", call("x", { model: "small" }))).session.model).toBe("big");
  });

  test.each([
    ["offline", 30, [start(agent), quit()]],
    ["with no known process", 180, [start(), prompt("a")]],
    ["with an unseen crash", 180, [prompt("a", agent), exit(100)]],
  ])("%s leaves after %d minutes", (_, minutes, events) => {
    const { store } = play(...events);
    const limit = timeOf(2) + minutes * 60_000;
    expect(store.expire(limit)).toEqual([]);
    expect(store.expire(limit + 1)).toHaveLength(1);
    expect(store.list()).toEqual([]);
  });

  test("with a live process never leaves", () => {
    expect(play(start(agent)).store.expire(timeOf(1e6))).toEqual([]);
  });
});
