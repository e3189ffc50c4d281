import type { Adapter } from "@fleet/adapters";
import { describeCall } from "@fleet/adapters/internal";
import { type EventInput, FleetEvent } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import { abridge } from "./abridge.js";
import type { Report } from "./complete.js";

/** An event that fleet itself has to tell about a session. */
export function reportOn(
  session: Pick<SessionRecord, "tool" | "sessionId">,
  via: string,
  input: EventInput,
  adapter?: Adapter,
): Report {
  const event = FleetEvent.parse(input);
  describeCall(event, adapter);
  const timestamp = Math.floor(Math.min(event.timestamp ?? Number.POSITIVE_INFINITY, Date.now()));
  return abridge({ ...event, tool: session.tool, session_id: session.sessionId, timestamp, via });
}
