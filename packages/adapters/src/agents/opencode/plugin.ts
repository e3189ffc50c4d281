import { join } from "node:path";
import type { PluginSetup } from "../../channel.js";
import { folder } from "./extension.js";

// Only a plugin of the terminal's own knows which session is on screen, and can answer a question or give a note.
const source = `
const LOOK_MS = 250;

export default {
  id: "fleet",
  async tui({ client, route, lifecycle }) {
    const shown = () => (route.current.name === "session" ? route.current.params?.sessionID : undefined);
    async function call(asked) {
      const { data, error } = await asked;
      if (error) throw new Error("OpenCode refused it: " + (error.data?.message ?? error.message ?? error.name ?? error._tag));
      return data;
    }
    // A prompt that names no agent runs as Build, even in a session that is in Plan.
    async function prompt({ session: sessionID, text }) {
      const isOwn = ({ info }) => info.role === "user";
      const read = async (limit) => (await call(client.session.messages({ sessionID, limit }))).findLast(isOwn);
      const last = (await read(20)) ?? (await read());
      if (!last) throw new Error("It has had no prompt yet, so fleet can't tell which agent you want.");
      const { agent, model, variant = model?.variant } = last.info;
      await call(client.session.promptAsync({ sessionID, agent, model, variant, parts: [{ type: "text", text }] }));
    }
    // An abort leaves an open dialog on screen, and rejecting its request clears it.
    async function interrupt({ session: sessionID }) {
      const own = async (asked) => (await call(asked)).filter((request) => request.sessionID === sessionID);
      for (const { id } of await own(client.permission.list())) await client.permission.reply({ requestID: id, reply: "reject" });
      for (const { id } of await own(client.question.list())) await client.question.reject({ requestID: id });
      await call(client.session.abort({ sessionID }));
    }
    async function answer({ request: requestID, answer }) {
      const isQuestion = (await call(client.question.list())).some(({ id }) => id === requestID);
      if (answer.type === "choose") await call(client.question.reply({ requestID, answers: answer.answers }));
      else if (isQuestion) await call(client.question.reject({ requestID }));
      else await call(client.permission.reply({ requestID, reply: "reject", message: answer.note }));
    }
    const link = takeOrders({ session: shown, orders: { prompt, steer: prompt, interrupt, answer } });
    let announced = shown();
    const look = setInterval(() => announced !== (announced = shown()) && link.moved(), LOOK_MS);
    look.unref();
    lifecycle.signal.addEventListener("abort", () => {
      clearInterval(look);
      link.stop();
    });
  },
};
`;

export const plugin: PluginSetup = {
  folder: (place) => join(folder(place), "fleet"),
  module: "tui.js",
  source,
  list: { file: (place) => join(folder(place), "tui.json"), key: "plugin", item: "./fleet/tui.js" },
  forms: (kind) => (kind === "question" ? ["choose", "deny"] : ["deny", "note"]),
};
