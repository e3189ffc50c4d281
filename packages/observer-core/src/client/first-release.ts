// What it takes to talk to an observer of release 0.1, on this machine or at the far end of a link.

import { FleetError, type PromptReceipt, type Session, type SessionAction } from "@fleet/protocol";

/** Its answer to any call that came with a later release. */
export const isUnknownCall = (error: unknown): boolean =>
  error instanceof FleetError && error.message.includes("doesn't understand this call");

const takesPrompt = ({ terminal, state, reason }: Session): boolean =>
  terminal?.kind === "tmux" && ((state === "idle" && reason !== "found") || (state === "failed" && reason !== "crash"));

/** Release 0.1 sends no `actions`. It takes a prompt for a session that rests in tmux. */
export const actionsOf = (session: Session): SessionAction[] =>
  session.actions ?? (takesPrompt(session) ? ["prompt"] : []);

/** Release 0.1 knows only `send`, which returns once the turn has begun and gives the prompt no id. */
export const receiptOfSend = (session: string): PromptReceipt => ({ status: "started", id: "", session, held: null });

export const isReceiptOfSend = ({ id }: PromptReceipt): boolean => id === "";
