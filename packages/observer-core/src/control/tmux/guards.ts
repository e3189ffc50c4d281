import type { Adapter } from "@fleet/adapters";
import type { SessionRecord } from "@fleet/state";
import type { ProcessInfo } from "@fleet/system";
import { type PaneView, paneAddress, runsInPane, viewPanes } from "@fleet/terminals/internal";
import type { Refusal } from "../../store/view.js";
import { isRefusal, PANE, refused } from "../refusals.js";
import { adapterNamed, type ControlParts } from "../transport.js";

/** Cached, because a process never changes its pane, and finding out may need to run another program. */
const placed = new WeakMap<object, { panePid: number; isInPane: boolean }>();

async function isInPane(agent: { pid: number }, view: PaneView): Promise<boolean> {
  const known = placed.get(agent);
  if (known?.panePid === view.pid) return known.isInPane;
  const found = { panePid: view.pid, isInPane: await runsInPane(agent.pid, view) };
  placed.set(agent, found);
  return found.isInPane;
}

/** The view, if what is typed there would reach this session's agent and nothing else. Otherwise, why not. */
export async function guardedView(
  { process: agent, headless }: SessionRecord,
  adapter: Adapter | undefined,
  view: PaneView | undefined,
  info: ProcessInfo | undefined,
): Promise<PaneView | Refusal> {
  if (!view) return PANE.unreadable;
  if (!agent) return PANE.noProcess;
  if (info?.start !== agent.start) return PANE.ended;
  const role = adapter?.processRole ? adapter.processRole(info.argv) : "agent";
  if (headless || role !== "agent") return PANE.takesNoKeys;
  if (!(await isInPane(agent, view))) return PANE.nested;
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
  const guarded = await guardedView(
    session,
    adapterNamed(parts, session.tool),
    view,
    parts.processes.read(session.process?.pid ?? 0),
  );
  if (isRefusal(guarded)) throw refused(guarded);
  return guarded;
}
