import { isInView } from "@fleet/terminals";
import { showInTmux } from "@fleet/terminals/internal";
import { expect, onTestFinished, test, vi } from "vitest";
import { jumpTo } from "../../packages/observer-core/src/client/jump.js";
import { jumpStage, UNKNOWN_TERMINAL } from "./support/jump.js";

/** A server with the user's terminal attached to it, which is itself a pane that can be typed in and read. */
async function attachedTmux() {
  const stage = await jumpStage();
  const server = stage.newTmux();
  const home = server.openPane();
  const screen = stage.newTmux().openPane();
  screen.run([...UNKNOWN_TERMINAL, ...server.attach]);
  await expect.poll(server.clientPanes).toBe(home.id);
  /** In a session of its own, behind another window and beside another pane. */
  async function agent(name: string, event: string, host = server) {
    const pane = host.openPane();
    pane.run(["agent", name, event]);
    host.command("split-window", "-t", pane.id, "cat");
    host.command("new-window", "-t", `${host.command("display-message", "-p", "-t", pane.id, "#S")}:`, "cat");
    return { ...(await stage.session(name)), pane: pane.id };
  }
  return { ...stage, server, home, screen, agent };
}

test("a jump crosses sessions, windows and panes, marks the session seen, and never goes to an ended one", async () => {
  const { server, home, screen, agent, jump, session } = await attachedTmux();
  const shop = await agent("shop", "Stop");
  const docs = await agent("docs", "Stop");
  expect(shop.seen).toBe(false);

  screen.type("fleet jump shop\r");
  await home.waitFor("Jumped to shop.");
  expect(server.clientPanes()).toBe(shop.pane);
  expect((await session("shop")).seen).toBe(true);

  const fromOutside = await jump("docs");
  expect(fromOutside.code).toBe(0);
  expect(fromOutside.stderr).toMatch(/^Selected the pane of docs: switch to the terminal on \/dev\/\S+ to see it\.\n$/);
  expect(server.clientPanes()).toBe(docs.pane);

  process.kill(shop.pid, "SIGKILL");
  expect(await jump("shop")).toMatchObject({ code: 1, stderr: "fleet: Can't jump to shop: it has ended.\n" });
  expect(server.clientPanes()).toBe(docs.pane);
  expect((await jump("nobody")).code).toBe(3);
  expect((await jump()).code).toBe(2);
  expect(await jump("--next")).toEqual({ code: 0, stdout: "", stderr: "Nothing needs you.\n" });
});

test("a pid that is now another process is not followed", async () => {
  const { server, home, agent, observer } = await attachedTmux();
  const shop = await agent("shop", "Stop");
  // As the observer would have it just after the reuse: last heard of before this process started.
  const connection = { ...(await observer.open()), call: async () => ({ ...shop, updatedAt: Date.now() - 600_000 }) };
  expect(await jumpTo(connection, shop.id)).toEqual({
    reached: "nowhere",
    message: "Can't jump to shop: it has ended.",
  });
  expect(server.clientPanes()).toBe(home.id);
});

test("--next goes round those in need and then the unseen, from a key and from a popup", async () => {
  const { server, screen, agent, session } = await attachedTmux();
  server.command("bind-key", "-n", "F5", "run-shell", "fleet jump --next");
  server.command("bind-key", "-n", "F6", "display-popup", "-E", "fleet jump --next");
  screen.press("F5");
  await screen.waitFor("Nothing needs you.");

  const done = await agent("done", "Stop");
  const first = await agent("first", "PermissionRequest");
  const second = await agent("second", "PermissionRequest");
  const steps = [
    ["F5", first],
    ["F5", second],
    ["F5", done],
    ["F5", first],
    ["F6", second],
  ] as const;
  for (const [key, { pane }] of steps) {
    screen.press(key);
    await expect.poll(server.clientPanes).toBe(pane);
    // Once the job has ended, any output of its would be covering the pane.
    await expect.poll(() => server.command("show-messages", "-J")).toBe("");
    expect(server.command("display-message", "-p", "-t", pane, "#{pane_in_mode}")).toBe("0");
  }
  expect((await session("done")).seen).toBe(true);
});

test("a server with no client is attached to: in the terminal, or from a key in a new window", async () => {
  const { server, home, screen, agent, jump, session, newTmux } = await attachedTmux();
  const other = newTmux();
  const shop = await agent("shop", "Stop", other);
  expect(await jump("shop")).toMatchObject({ code: 1, stderr: expect.stringContaining("has no client") });
  expect((await session("shop")).seen).toBe(false);

  screen.type("fleet jump shop\r");
  await expect.poll(other.clientPanes).toBe(shop.pane);
  expect((await session("shop")).seen).toBe(true);

  // The inner server's client is in a pane of the outer one, which a jump now has to select too.
  server.command("new-window", "cat");
  expect(await isInView(shop.env)).toBe(false);
  expect((await jump("shop")).code).toBe(0);
  expect(server.clientPanes()).toBe(home.id);
  expect(await isInView(shop.env)).toBe(true);

  other.command("detach-client");
  await home.waitFor("Jumped to shop.");
  server.command("bind-key", "-n", "F5", "run-shell", "fleet jump shop");
  screen.press("F5");
  await expect.poll(other.clientPanes).toBe(shop.pane);
  expect(server.clientPanes()).not.toBe(home.id);
});

test("a pane is in view only while it is shown to someone who is there", async () => {
  const { server, screen, agent, jump } = await attachedTmux();
  const { env, pane } = await agent("shop", "PermissionRequest");
  expect(await isInView(env)).toBe(false);
  await jump("shop");
  expect(await isInView(env)).toBe(true);

  server.command("copy-mode", "-t", pane);
  expect(await isInView(env)).toBe(false);
  server.command("copy-mode", "-q", "-t", pane);

  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + 60_000);
  expect(await isInView(env)).toBe(false);
  server.command("set-option", "-s", "focus-events", "on");
  expect(await isInView(env)).toBe(true);
  vi.useRealTimers();

  screen.type("\x1b[O");
  await expect.poll(() => isInView(env)).toBe(false);
  screen.type("\x1b[I");
  await expect.poll(() => isInView(env)).toBe(true);
});

test("a message reaches every client as it was written", async () => {
  const { server, screen, newTmux, scratch } = await attachedTmux();
  const second = newTmux().openPane();
  second.run([...UNKNOWN_TERMINAL, ...server.attach]);
  await expect.poll(() => server.clientPanes().split("\n").length).toBe(2);
  for (const text of ["-p #{pane_id} #(echo x) #S 100% %H;", "#[fg=red]a ##[b] ## ### # c\\;", ";"]) {
    await showInTmux(server.socket, () => text);
    for (const client of [screen, second]) await expect.poll(() => client.text().split("\n").at(-1)).toBe(text);
  }
  await expect(showInTmux(scratch.path("no-server"), "text")).resolves.toBe("unattached");
});

test("panes go on drawing under a message, and the status line comes back as it was", async () => {
  const { server, screen } = await attachedTmux();
  const options = () => server.command("show-options", "-t", server.clientPanes());
  const before = options();
  await showInTmux(server.socket, () => "first message");
  await showInTmux(server.socket, () => "second message");
  await screen.waitFor("second message");
  server.command("send-keys", "-t", server.clientPanes(), "echo drawn-$((6*7))", "Enter");
  await screen.waitFor(/drawn-42[\s\S]*second message/);
  await screen.until("the message to go", () => !screen.shows("message"));
  expect(options()).toBe(before);
});
