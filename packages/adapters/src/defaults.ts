// What fleet assumes where an adapter says nothing.

import { isAbsolute, resolve } from "node:path";
import { type FleetEvent, RequestDetail } from "@fleet/protocol";
import { summaryLine } from "@fleet/protocol/internal";
import type { Adapter, ProcessRole } from "./adapter.js";
import { summarizeCall, wholeCall } from "./helpers/tool-calls.js";

/** The agent that is meant where none is named. */
export const defaultAdapter = <T extends Pick<Adapter, "name" | "isDefault">>(adapters: readonly T[]): T | undefined =>
  adapters.find(({ isDefault }) => isDefault) ?? adapters[0];

/** Whether this event's session replaces the previous session of the same process. */
export function replacesSession({ event, reason }: FleetEvent, role: ProcessRole | undefined): boolean {
  // A prompt counts too, since going back to an earlier session needn't start it again.
  return (event === "SessionStart" || event === "UserPromptSubmit") && (role === "agent" || reason === "clear");
}

/** The start of a summary such as `Bash: npm test` or `Edit src/a.ts`. */
const TOOL_IN_SUMMARY = /^[\w.-]+(?=:|$| [/~\w])/;

/** Adds the summary, the detail and the paths that follow from a tool's name and input. */
export function describeCall(event: FleetEvent, adapter: Adapter | undefined): void {
  const { tool_name: name, tool_input: input, cwd } = event;
  if (name !== null) {
    event.summary ??= (adapter?.summarize ?? summarizeCall)(name, input);
    if (event.event === "Request") event.detail ??= RequestDetail.parse(wholeCall(adapter?.describe, name, input));
  }
  if (event.event === "PreToolUse" && name !== null) {
    const changes = event.detail?.changes ?? adapter?.describe?.(name, input)?.changes ?? [];
    const written = changes.filter(({ action }) => action !== "read" && action !== "show");
    if (written.length > 0) event.paths ??= written.flatMap(({ path, moveTo }) => (moveTo ? [path, moveTo] : path));
  }
  if (event.detail?.cwd && cwd && isAbsolute(cwd)) event.detail.cwd = resolve(cwd, event.detail.cwd);
  if (event.summary === null) return;
  if (event.detail) event.detail.tool ??= TOOL_IN_SUMMARY.exec(event.summary)?.[0];
  event.summary = summaryFrom(name === null ? null : cwd, event.summary);
}

/** A call's summary as seen from a folder. Only a file's path is shortened: a command stays as it will run. */
export const summaryFrom = (cwd: string | null, summary: string): string =>
  summaryLine(cwd && !summary.includes(": ") ? summary.replaceAll(` ${cwd}/`, " ") : summary);

/** Whether fleet installs code in this agent that takes its orders. */
export const takesOrders = ({ plugin, hooks }: Adapter): boolean =>
  plugin !== undefined || (hooks !== undefined && "source" in hooks && callsTakeOrders(hooks.source));

export const callsTakeOrders = (source: string): boolean => /(?<!function )\btakeOrders\(/.test(source);
