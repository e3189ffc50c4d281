import type { Adapter } from "@fleet/adapters";
import { describeCall } from "@fleet/adapters/internal";
import { parseEvent } from "@fleet/protocol";
import * as z from "zod";
import type { Report } from "./complete.js";
import { adapterFor, WITHOUT_TRUSTED_FIELDS } from "./index.js";

export interface Posted {
  tool: string;
  event?: string;
  host: string;
  payload: unknown;
}

const Canonical = z.object({ event: z.string(), session_id: z.string(), hook_event_name: z.undefined().optional() });

// Another machine's pids, panes and paths would name something else here.
const NOTHING_LOCAL = { pid: null, ppid: null, term_program: null, iterm_session_id: null, transcript_path: null };

/** The events in what another machine posted: an agent's hook input, or a canonical event. Undefined if unusable. */
export function remoteReports(
  adapters: readonly Adapter[],
  { tool, event, host, payload }: Posted,
): Report[] | undefined {
  const input = { payload, event, home: "", env: {} };
  const isCanonical = Canonical.safeParse(payload).success;
  const adapter = isCanonical ? adapters.find(({ name }) => name === tool) : adapterFor(adapters, tool, input);
  const events = (isCanonical ? [payload] : adapter?.normalize(input))?.map(parseEvent);
  if (!events?.every((parsed): parsed is Report => Boolean(parsed?.session_id))) return undefined;
  // The sender has its own clock, so events are ordered by their time of arrival.
  const context = { tool: adapter?.name ?? tool, timestamp: Date.now(), via: "http", host };
  for (const report of events)
    describeCall(Object.assign(report, WITHOUT_TRUSTED_FIELDS, NOTHING_LOCAL, context), adapter);
  return events;
}
