import type { SessionAction } from "@fleet/protocol";
import { isAtRest, isTurnOpen, type SessionRecord } from "@fleet/state";
import type { Refusal } from "../../store/view.js";
import { ORDER } from "../refusals.js";

const isInTurn = (session: SessionRecord): boolean => isTurnOpen(session) || session.subagents.length > 0;

/** Why a session takes no order at all, whatever can reach it. */
export function whyClosed({ end, host, headless, reason }: SessionRecord): Refusal | undefined {
  if (end) return ORDER.ended;
  if (host !== null) return ORDER.reported;
  if (headless) return ORDER.headless;
  return reason === "found" ? ORDER.unknown : undefined;
}

/** Why this is the wrong moment for an order. */
export function whyNotNow(session: SessionRecord, type: string): Refusal | undefined {
  if (type === "interrupt") return isInTurn(session) ? undefined : ORDER.atRest;
  if (session.state === "waiting") return ORDER.dialogOpen;
  return isAtRest(session) === (type === "steer") ? (type === "steer" ? ORDER.atRest : ORDER.atWork) : undefined;
}

/** What can be done with a session now, given the orders that reach it. */
export function actionsNow(session: SessionRecord, orders: ReadonlySet<string>): SessionAction[] {
  if (whyClosed(session)) return [];
  const now = ["prompt", "command", "steer", "interrupt"].filter(
    (type) => orders.has(type) && !whyNotNow(session, type),
  );
  return orders.has("prompt") && !isAtRest(session) ? ["queue", ...now] : now;
}
