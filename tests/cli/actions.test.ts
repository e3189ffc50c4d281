import { builtInAdapters } from "@fleet/adapters/built-in";
import {
  answerRequest,
  connectToObserver,
  findRequest,
  selectSession,
  waitForState,
} from "@fleet/observer-core/client";
import { expect, test } from "vitest";
import { installHookScript } from "../support/hooks.js";
import { startObserver } from "../support/observer.js";
import { askingAgent, bash, writeConfig } from "../support/requests.js";
import { standIn } from "../support/stand-in.js";
import { testHome } from "../support/test-home.js";

test("with no channel, a session in tmux is offered what suits its state and its agent takes", async () => {
  const scratch = testHome();
  installHookScript(scratch);
  const observer = await startObserver(scratch);
  const inTmux = { TMUX: `${scratch.root}/tmux,1,0`, TMUX_PANE: "%1" };
  await standIn(scratch, "claude").hook("Stop", { session_id: "rests" }, inTmux);
  await standIn(scratch, "claude").hook("UserPromptSubmit", { session_id: "works" }, inTmux);
  await standIn(scratch, "claude").hook("Stop", { session_id: "elsewhere" });
  await standIn(scratch, "cursor").hook(
    "stop",
    { conversation_id: "takes-none", cursor_version: "1", status: "completed" },
    inTmux,
  );
  const actions = Object.fromEntries((await observer.list()).map(({ sessionId, actions }) => [sessionId, actions]));
  expect(actions).toEqual({ rests: ["prompt"], works: ["queue", "interrupt"], elsewhere: [], "takes-none": [] });
});

test("another tool can select, wait and answer through the observer's client, once the user has allowed that", async () => {
  const scratch = testHome();
  const { observer, ask } = await askingAgent(scratch);
  const { id, decision } = await ask(bash("git push"));
  const sources = { paths: observer.paths, adapters: builtInAdapters, place: { home: scratch.home, env: {} } };
  expect(await waitForState(sources, "shop", ["waiting"])).toBe("waiting");
  const connection = await connectToObserver(observer.paths);
  scratch.defer(connection.close);
  expect(selectSession(await observer.list(), "shop").requests).toMatchObject([{ id }]);
  const found = await findRequest(connection, id);
  await expect(answerRequest(connection, found, { type: "allow" })).rejects.toThrow("may not act");
  writeConfig(scratch, { control: { enabled: true } });
  await answerRequest(connection, found, { type: "allow" });
  expect(await decision).toEqual({ behavior: "allow" });
});
