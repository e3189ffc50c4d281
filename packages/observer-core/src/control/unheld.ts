import type { Adapter } from "@fleet/adapters";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import type { Refusal } from "../store/view.js";
import { HOOK, PANE } from "./refusals.js";

function whyNoHookWaits(session: SessionRecord, request: PendingRequest, adapter?: Adapter): Refusal | undefined {
  const { via, hidesPrompt } = request;
  const { hook, keys } = adapter?.answers ?? {};
  if (via === "http") return HOOK.overHttp;
  if (!hook && !keys) return HOOK.noAnswers(adapter?.label ?? session.tool);
  if (via === "socket") return HOOK.overSocket;
  if (!session.hooked) return HOOK.unhooked;
  if (!hook) return undefined;
  if (hidesPrompt === null) return HOOK.notOffered;
  if (session.headless) return HOOK.headless;
  return hidesPrompt ? HOOK.needsAway : HOOK.left;
}

/** Why a request with no waiting hook can't be answered. `byKey` is the tmux transport's refusal, if there is one. */
export function refusalOfUnheld(
  session: SessionRecord,
  request: PendingRequest,
  adapter: Adapter | undefined,
  byKey: Refusal | undefined,
): Refusal {
  const byHook = whyNoHookWaits(session, request, adapter);
  if (byKey && byHook === HOOK.needsAway)
    return { ...byKey, remedy: `${byKey.remedy} After \`fleet away on\`, its next requests wait here.` };
  // In tmux a key can answer a request however it was reported, so the key's refusal is the one to show.
  const isAboutKey = byHook === HOOK.notOffered || (byKey !== PANE.notInTmux && !session.headless);
  return (isAboutKey ? byKey : undefined) ?? byHook ?? byKey ?? HOOK.notOffered;
}
