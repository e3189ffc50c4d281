import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUNDLES, inboxFiles, journal } from "../../../tests/support/hooks.js";
import { notifications } from "../../../tests/support/notifications.js";
import { listed, startObserver } from "../../../tests/support/observer.js";
import { sendTestEvent } from "../src/doctor/test-event.js";
import { FILES, setUp } from "./support.js";

async function installed(tool) {
  const site = setUp(tool);
  site.context.runtime.bundles = BUNDLES;
  await site.install();
  return { ...site, paths: site.context.paths, send: () => sendTestEvent(site.context, site.status()) };
}

test.each(Object.keys(FILES))(
  "a test event of %s arrives with and without an observer, and leaves nothing",
  async (tool) => {
    const { scratch, paths, send } = await installed(tool);
    expect(await send()).toEqual({ ok: true });
    const observer = await startObserver(scratch);
    expect(await send()).toEqual({ ok: true });
    await observer.call("status", {});
    expect(journal(scratch)).toMatchObject(Array(2).fill({ event: "HookTest", tool }));
    expect(await listed(scratch, "--all")).toEqual([]);
    expect([...readdirSync(paths.sessions), ...inboxFiles(scratch), ...notifications(scratch)]).toEqual([]);
  },
);

test("a test event that doesn't arrive names the broken link", async () => {
  const { scratch, paths, send, edit } = await installed("claude");
  const fails = async (words) =>
    expect(await send()).toEqual({
      ok: false,
      problem: expect.stringContaining(words),
      remedy: expect.stringContaining("fleet hooks install"),
    });
  const client = join(paths.hooks, "clients", "claude.cjs");
  writeFileSync(client, "cut off (");
  await fails("is damaged");
  writeFileSync(client, "process.exit(1)");
  await fails("doesn't collect the inbox");
  rmSync(client);
  await fails("is missing");
  expect(inboxFiles(scratch)).toEqual([]);
  writeFileSync(paths.launcher, "#!/bin/sh\nexit 2\n");
  await fails("exited with 2");
  rmSync(paths.launcher);
  await fails("is gone");
  edit((settings) => delete settings.hooks);
  await fails("have been removed");
});
