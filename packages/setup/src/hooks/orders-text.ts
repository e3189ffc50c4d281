import { PLUGIN_RETRY_MS } from "@fleet/protocol/internal";

// Text rather than functions, because a bundler would rewrite those. It has to run on Node, on Bun and with neither.

const WITH_NODE = `
import { readFile as fleetReadFile } from "node:fs/promises";
import { request as fleetRequest } from "node:http";

const nodeIo = {
  read: (file) => fleetReadFile(file, "utf8"),
  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds).unref()),
  post: (socketPath, path, body) =>
    new Promise((resolve, reject) => {
      const asking = fleetRequest({ socketPath, path, method: "POST", agent: false }, (response) => {
        let text = "";
        response.setEncoding("utf8").on("data", (part) => (text += part));
        response.on("end", () => resolve(text)).on("error", reject);
      });
      asking.on("socket", (socket) => socket.unref?.()).on("error", reject).end(body);
    }),
};
`;

const TAKE_ORDERS = `
function takeOrders(agent, io = DEFAULT_IO) {
  const plugin = Math.random().toString(36).slice(2);
  let [channel, isOver] = [undefined, false];
  const post = async (path, fields) => io.post(channel.socket, path, JSON.stringify({ tool: TOOL, plugin, ...fields }));
  const tell = (path, fields) => void post(path, fields).catch(() => {});
  async function obey(order) {
    // A suspended agent reads its order long after the user was told that it failed.
    if (Date.now() > order.expiresAt) throw new Error("It got the order too late.");
    if (order.session !== (await agent.session())) throw new Error("Its terminal shows another session by now.");
    return agent.orders[order.type](order);
  }
  async function next() {
    channel = JSON.parse(await io.read(FLEET_HOME + "/plugin.json"));
    const { key, ...order } = JSON.parse(await post("/next", { session: await agent.session(), can: Object.keys(agent.orders) }));
    // Only the user's own observer can have written the key.
    if (!key || key !== channel.key) throw new Error("Not fleet.");
    if (!order.id || isOver) return;
    const { id } = order;
    obey(order).then((note) => tell("/done", { id, note }), (error) => tell("/done", { id, error: String(error?.message ?? error) }));
  }
  (async () => {
    while (!isOver) await next().catch(() => io.sleep(RETRY_MS));
  })().catch(() => {});
  const moved = () => tell("/moved", {});
  return { moved, stop: () => moved((isOver = true)) };
}
`;

/** `takeOrders`, with which a plugin fetches fleet's orders from the observer's private socket. `TOOL` must be defined. */
export const ordersText = (home: string, withoutNode = false): string =>
  `const FLEET_HOME = ${JSON.stringify(home)};
${withoutNode ? "" : WITH_NODE}${TAKE_ORDERS.replace(" = DEFAULT_IO", withoutNode ? "" : " = nodeIo").replace("RETRY_MS", String(PLUGIN_RETRY_MS))}`;
