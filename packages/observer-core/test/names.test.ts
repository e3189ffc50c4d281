import { describe, expect, test } from "vitest";
import { entryOf, info, inProcess, play, prompt, quit, start, stop, timeOf } from "./story.js";

const namesOn = (store) => Object.fromEntries(store.list().map(({ sessionId, name }) => [sessionId, name]));
const api = (session_id: string, fields = {}) => start({ session_id, cwd: "/work/api", ...fields });

test.each([
  [{}, "agent"],
  [{ cwd: "/" }, "agent"],
  [{ cwd: "/work/api" }, "api"],
  [{ cwd: "/work/api/src", project: "api", branch: "fix" }, "api:fix"],
  [{ cwd: "/work/api", title: "\x1b[31m日本語\n title" }, "日本語 title"],
  [{ cwd: "/work/api", title: " " }, "api"],
])("%j is named %s", (facts, name) => {
  expect(play(start(facts)).session.name).toBe(name);
});

test("a name follows its project's branch, and not the agent's cd", () => {
  const { session } = play(
    api("s", { project: "api", branch: "main" }),
    prompt("a", { cwd: "/work/api", project: "api", branch: "fix" }),
    stop({ cwd: "/work/web", project: "web", branch: "other" }),
  );
  expect(session).toMatchObject({ name: "api:fix", cwd: "/work/api" });
});

describe("a clash", () => {
  test.each([
    ["the agent", [api("a"), api("b", { tool: "other" })], ["api@agent", "api@other"]],
    ["the folder above", [api("a"), api("b", { cwd: "/play/api" })], ["work/api", "play/api"]],
    ["the id's end", [api("019-aaaa"), api("019-bbbb")], ["api#aaaa", "api#bbbb"]],
    ["the whole id", [api("1-aaaa"), api("2-aaaa")], ["api#agent:1-aaaa", "api#agent:2-aaaa"]],
    ["a number", [api("a\x07"), api("a\x08")], ["api#1", "api#2"]],
  ])("is settled by %s", (_, events, names) => {
    const named = namesOn(play(...events).store);
    expect(events.map(({ session_id }) => named[session_id])).toEqual(names);
  });

  test("renames the session that was there, and gives its name back", () => {
    const { store } = play(api("a"));
    const renamedBy = (event) => {
      store.list();
      store.apply(entryOf(event, store.seq + 1));
      return store.takeAffected().map((record) => store.view(record).name);
    };
    expect(renamedBy(api("b"))).toEqual(["api#a"]);
    expect(renamedBy(prompt("go", { session_id: "b" }))).toEqual([]);
    expect(renamedBy(info({ session_id: "b", title: "docs" }))).toContain("api");
  });

  test("is settled anew when a folder becomes known", () => {
    const { store } = play(api("a", { title: "x" }), api("b", { title: "x", cwd: null }));
    store.list();
    store.apply(entryOf(api("b", { cwd: "/play/api" }), 3));
    expect(namesOn(store)).toEqual({ a: "work/x", b: "play/x" });
  });

  test("is none with an offline or a replaced session", () => {
    expect(namesOn(play(api("a"), api("b"), quit({ session_id: "a" })).store)).toEqual({ a: "api", b: "api" });
    const cleared = api("b", { replaces: true, ...inProcess(100) });
    expect(namesOn(play(api("a", inProcess(100)), cleared).store)).toEqual({ b: "api" });
  });

  test("ends when one of them expires", () => {
    const { store } = play(api("a", inProcess(100)), api("b"));
    store.list();
    store.expire(timeOf(2000));
    expect(store.takeAffected().map((record) => store.view(record).name)).toEqual(["api"]);
  });
});
