import { join } from "node:path";
import * as z from "zod";
import type { PluginSetup } from "../../channel.js";
import { folder } from "./hooks.js";

// It declares no handler for permissions, for which Copilot would ask the user's consent at every start.
const source = `
import { joinSession } from "@github/copilot-sdk/extension";

const session = await joinSession({});
const orders = {
  prompt: async ({ text }) => void (await session.send({ prompt: text, mode: "enqueue" })),
  steer: async ({ text }) => void (await session.send({ prompt: text, mode: "immediate" })),
  interrupt: async () => void (await session.abort()),
};
takeOrders({ session: () => session.sessionId, orders });
`;

const Experimental = z.object({ experimental: z.literal(true) });

export const plugin: PluginSetup = {
  folder: (place) => join(folder(place), "extensions", "fleet"),
  module: "extension.mjs",
  source,
  keptOut(place, readJson) {
    const file = join(folder(place), "settings.json");
    if (Experimental.safeParse(readJson(file)).success) return undefined;
    return `Replies and interrupts need tmux. With "experimental": true in ${file}, they work in any terminal.`;
  },
};
