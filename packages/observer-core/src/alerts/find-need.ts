import { describeNeed, type Need } from "@fleet/hook-client/internal";
import { openNeeds } from "@fleet/state";
import type { SessionStore } from "../store/session-store.js";

/** A need that ends this soon raises no alert, as when a headless run refuses a call or a turn continues at once. */
export const GRACE_MS = 300;

/** Undefined once the need is over, and for a muted session. */
export function findNeed(store: SessionStore, id: string, key: string): Need | undefined {
  const session = store.records.get(id);
  const open = session && openNeeds(session).find((need) => need.key === key);
  if (!session || !open || session.muted) return undefined;
  return describeNeed(session, open, store.view(session).name);
}
