import { type ControlCall, ControlResults, PromptReceipt, type QueuedPrompt } from "@fleet/protocol";
import { linkOf, type SessionRecord } from "@fleet/state";
import { actionsOf, receiptOfSend } from "../client/first-release.js";
import type { Handlers } from "../sockets/control.js";
import type { SessionStore } from "../store/session-store.js";
import { tooOld } from "./older-fleet.js";

type Forward = (record: SessionRecord, call: ControlCall) => Promise<unknown>;

/** The calls whose results name sessions, which another machine knows by other ids. */
export function withRemotePrompts(
  local: Handlers,
  forward: Forward,
  store: SessionStore,
): Pick<Handlers, "prompt" | "queue"> {
  async function queueOf(record: SessionRecord): Promise<QueuedPrompt[]> {
    const prompts = ControlResults.shape.queue.parse(await forward(record, { method: "queue" }));
    return prompts.map((prompt) => ({ ...prompt, session: record.id, name: store.view(record).name }));
  }
  return {
    async prompt(call, socket) {
      const record = store.records.get(call.session);
      if (!record?.mirror) return local.prompt(call, socket);
      if (record.mirror.actions === undefined) {
        // With no queue there, a prompt goes at once or not at all.
        const goesAtOnce = call.when === "now" || (call.when !== "reset" && actionsOf(record.mirror).length > 0);
        if (!goesAtOnce) throw tooOld();
        await forward(record, { ...call, method: "send" });
        return receiptOfSend(record.id);
      }
      const receipt = PromptReceipt.parse(await forward(record, call));
      return { ...receipt, session: `${linkOf(record)}/${receipt.session}` };
    },
    async queue(call, socket) {
      const remote = [...store.records.values()].filter(
        (record) =>
          record.mirror?.actions &&
          (call.session === undefined
            ? record.mirror.queued && store.isLinkUp(linkOf(record))
            : record.id === call.session),
      );
      return (await Promise.all([local.queue(call, socket), ...remote.map(queueOf)])).flat();
    },
  };
}
