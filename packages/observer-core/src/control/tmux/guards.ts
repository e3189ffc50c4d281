import type { SessionRecord } from "@fleet/state";
import { type PaneView, paneAddress, runsInPane, viewPanes } from "@fleet/terminals/internal";
import type { Refusal } from "../../store/view.js";
import { type InspectedAgent, inspectAgent } from "../inspect-agent.js";
import { isRefusal, PANE, refused } from "../refusals.js";
import { adapterNamed, type ControlParts } from "../transport.js";

/** The view, if what is typed there would reach this session's agent and nothing else. Otherwise, why not. */
export async function guardedView(
  { process: agent, headless }: SessionRecord,
  view: PaneView | undefined,
  { info, role }: InspectedAgent,
): Promise<PaneView | Refusal> {
  if (!view) return PANE.unreadable;
  if (!agent) return PANE.noProcess;
  if (info?.start !== agent.start) return PANE.ended;
  if (headless || role !== "agent") return PANE.takesNoKeys;
  if (!(await runsInPane(agent.pid, view))) return PANE.nested;
  if (!info.isForeground) return PANE.suspended;
  if (view.isInMode) return PANE.inMode;
  if (view.isSynchronized) return PANE.synchronized;
  return view.isInputOff ? PANE.inputOff : view;
}

export async function viewOf({ env }: SessionRecord): Promise<PaneView | undefined> {
  const address = paneAddress(env);
  return address && (await viewPanes(address.socket, [address.id])).get(address.id);
}

/** Reads a session's pane now. Throws unless it may be typed into. */
export async function viewToType(parts: ControlParts, session: SessionRecord): Promise<PaneView> {
  if (!paneAddress(session.env)) throw refused(PANE.notInTmux);
  const view = await viewOf(session);
  const agent = await inspectAgent(parts, adapterNamed(parts, session.tool), session.process);
  const guarded = await guardedView(session, view, agent);
  if (isRefusal(guarded)) throw refused(guarded);
  return guarded;
}
