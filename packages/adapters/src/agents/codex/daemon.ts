import { join } from "node:path";
import * as z from "zod";
import type { Daemon, DaemonPeer, Order } from "../../channel.js";
import { text } from "../../helpers/index.js";
import { answer, closedBy, requestIn } from "./daemon-requests.js";
import { folder } from "./hooks.js";

/** A turn lasts until its Stop hooks have run, and a prompt in that time would enter it. */
const IDLE_WITHIN_MS = 3000;
const LOOK_MS = 20;

const listOf = <T extends z.ZodType>(item: T) => z.object({ data: z.array(item) });
const Thread = z.object({
  thread: z.object({
    cwd: z.string(),
    ephemeral: z.boolean(),
    parentThreadId: text,
    status: z.object({ type: z.string() }),
  }),
});

const readThread = async (peer: DaemonPeer, threadId: string): Promise<z.infer<typeof Thread>["thread"]> =>
  Thread.parse(await peer.call("thread/read", { threadId })).thread;

/** The daemon also holds subagents, and short-lived threads that make up titles. */
async function sessionsIn(peer: DaemonPeer, cwd: string): Promise<string[]> {
  const ids = listOf(z.string()).parse(await peer.call("thread/loaded/list", {})).data;
  const threads = await Promise.all(ids.map((id) => readThread(peer, id).catch(() => undefined)));
  return ids.filter(
    (_, index) => threads[index]?.cwd === cwd && !threads[index].ephemeral && !threads[index].parentThreadId,
  );
}

async function runningTurn(peer: DaemonPeer, threadId: string): Promise<string> {
  const turns = await peer.call("thread/turns/list", {
    threadId,
    limit: 1,
    sortDirection: "desc",
    itemsView: "notLoaded",
  });
  const [turn] = listOf(z.object({ id: z.string(), status: z.string() })).parse(turns).data;
  if (turn?.status === "inProgress") return turn.id;
  throw new Error("Codex says that no turn is running.");
}

/** An interrupt leaves the turn's commands running. Those that earlier turns left in the background stay. */
async function endCommands(peer: DaemonPeer, threadId: string, calls: readonly string[]): Promise<void> {
  const listed = await peer.call("thread/backgroundTerminals/list", { threadId });
  for (const { itemId, processId } of listOf(z.object({ itemId: z.string(), processId: z.string() })).parse(listed)
    .data)
    if (calls.includes(itemId)) await peer.call("thread/backgroundTerminals/terminate", { threadId, processId });
}

async function obey(peer: DaemonPeer, threadId: string, order: Order): Promise<string | undefined> {
  if (order.type === "interrupt") {
    await peer.call("turn/interrupt", { threadId, turnId: await runningTurn(peer, threadId) });
    const failed = (): string => "Codex could not end its command, which may still run.";
    return order.calls.length > 0 ? endCommands(peer, threadId, order.calls).then(() => undefined, failed) : undefined;
  }
  if (order.type === "answer") throw new Error("Codex takes no such order.");
  // Any setting that is sent with a turn stays for the later ones, so none is.
  const prompt = { threadId, input: [{ type: "text", text: order.text }] };
  if (order.type === "steer")
    return void (await peer.call("turn/steer", { ...prompt, expectedTurnId: await runningTurn(peer, threadId) }));
  for (let waited = 0; (await readThread(peer, threadId)).status.type === "active"; waited += LOOK_MS) {
    if (waited > IDLE_WITHIN_MS) throw new Error("Codex says that the session is still at work.");
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
  await peer.call("turn/start", prompt);
}

export const daemon: Daemon = {
  // A thread's id is a UUID of version 7, which begins with its time.
  createdAt: (id) =>
    z.uuidv7().safeParse(id).success ? Number.parseInt(id.slice(0, 13).replace("-", ""), 16) : undefined,
  // A daemon's hooks pass on no variables, but the transcript lies in its folder.
  socket: (place, transcriptPath = "") =>
    join(
      /^(.+)\/sessions\/\d{4}\//.exec(transcriptPath)?.[1] ?? folder(place),
      "app-server-control",
      "app-server-control.sock",
    ),
  async greet(peer) {
    // Ending a command is experimental.
    await peer.call("initialize", {
      clientInfo: { name: "fleet", version: "1" },
      capabilities: { experimentalApi: true },
    });
    peer.notify("initialized");
  },
  sessionsIn,
  obey,
  watch: async (peer, threadId) => void (await peer.call("thread/resume", { threadId, excludeTurns: true })),
  requestIn,
  closedBy,
  answer,
};
