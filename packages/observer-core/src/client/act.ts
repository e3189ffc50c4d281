// Acting for a script. The observer refuses it until the user has set `control.enabled`.

import { type Answer, FleetError, type Mode, type SessionDetail } from "@fleet/protocol";
import { checkMode } from "@fleet/protocol/internal";
import type { Connection } from "./connection.js";

const ACT_DEADLINE_MS = 20_000;

export interface FoundRequest {
  /** The session's id. */
  session: string;
  request: SessionDetail["requests"][number];
}

/** The open request with this id, in full. */
export async function findRequest(connection: Connection, id: string): Promise<FoundRequest> {
  const hasId = (request: { id: string }): boolean => request.id === id;
  const [session, ...others] = (await connection.call("list", {})).filter(({ requests }) => requests.some(hasId));
  if (others.length > 0)
    throw new FleetError(`Several sessions claim the request ${id}.`, { hint: "Answer it in the dashboard." });
  const request = session && (await connection.call("show", { session: session.id })).requests.find(hasId);
  if (session && request) return { session: session.id, request };
  throw new FleetError(`No request ${id} is open.`, {
    hint: "`fleet show SESSION` has a session's requests.",
    exitCode: 3,
  });
}

/** Sends an answer. For an approved plan, it returns the mode that follows. */
export async function answerRequest(
  connection: Connection,
  { session, request }: FoundRequest,
  answer: Answer,
): Promise<Mode | undefined> {
  if (answer.type === "allow" && request.answerable) checkMode(answer.mode, request.modes);
  await connection.call("answer", { session, request: request.id, answer, from: "command" }, ACT_DEADLINE_MS);
  return answer.type === "allow" ? request.modes?.find(({ id }) => id === (answer.mode ?? id)) : undefined;
}

/** Gives a session its next prompt, and resolves once it has begun the turn. */
export async function sendPrompt(connection: Connection, session: string, text: string): Promise<void> {
  await connection.call("send", { session, text, from: "command" }, ACT_DEADLINE_MS);
}
