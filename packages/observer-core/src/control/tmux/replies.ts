import { setTimeout as pause } from "node:timers/promises";
import type { Replies } from "@fleet/adapters";
import { FleetError } from "@fleet/protocol";
import { visiblePart } from "@fleet/protocol/internal";
import type { SessionRecord } from "@fleet/state";
import { type PaneView, pasteIfUnchanged, pressIfUnchanged } from "@fleet/terminals/internal";
import { within } from "../../within.js";
import { whyClosed, whyNotNow } from "../prompts/actions.js";
import { takenAsCommand } from "../prompts/text.js";
import { ORDER, REPLY, refused } from "../refusals.js";
import type { ControlParts } from "../transport.js";
import { viewToType } from "./guards.js";
import { holdsPaste } from "./shown-text.js";

const DRAW_DEADLINE_MS = 2000;
/** An agent takes an Enter right after a paste as a line break within the paste. */
const PASTE_SETTLES_MS = 300;
/** Endings that would swallow the Enter: `@file` opens a list of completions, and a backslash escapes it. */
const OPEN_ENDED = /(^|\s)[^\p{L}\p{N}\s]\S*$|\\$/u;

/** A reply as it is pasted. Throws for one that the agent would not take as a prompt. */
export function textToPaste(text: string, { command }: Replies): string {
  const [start] = command.exec(visiblePart(text)) ?? [];
  if (start !== undefined) throw takenAsCommand(start);
  return OPEN_ENDED.test(text) ? `${text} ` : text;
}

async function checkAtRest({ refresh, pipeline }: ControlParts, session: SessionRecord): Promise<void> {
  await refresh(session);
  const now = pipeline.store.records.get(session.id);
  const refusal = now ? (whyClosed(now) ?? whyNotNow(now, "prompt")) : ORDER.ended;
  if (refusal) throw refused(refusal);
}

/** The pane and its input box. Throws unless that is there and empty. */
export async function emptyInput(
  parts: ControlParts,
  session: SessionRecord,
  replies: Replies,
): Promise<{ view: PaneView; rows: number[] }> {
  const view = await viewToType(parts, session);
  const box = replies.input(view);
  if (!box) throw refused(REPLY.noInput);
  if (box.lines.length > 0) throw refused(REPLY.draft);
  return { view, rows: box.rows };
}

async function pressEnter(
  parts: ControlParts,
  session: SessionRecord,
  replies: Replies,
  text: string,
  onSending: () => void,
): Promise<void> {
  await pause(PASTE_SETTLES_MS);
  const ready = await within(DRAW_DEADLINE_MS, async () => {
    const view = await viewToType(parts, session);
    // Check the pane before the session, because a dialog appears there before the agent reports it.
    const box = replies.input(view);
    if (!box) throw refused(REPLY.noInput);
    await checkAtRest(parts, session);
    return holdsPaste(box.lines, text, replies.foldedPaste) && { view, rows: box.rows };
  });
  if (!ready) throw refused(REPLY.otherText);
  onSending();
  if (!(await pressIfUnchanged(ready.view, { rows: ready.rows, cursor: true }, "Enter")))
    throw refused(REPLY.changedBeforeEnter);
}

/** Types the user's next prompt into an agent's own input box, and presses Enter. */
export async function typeReply(
  parts: ControlParts,
  session: SessionRecord,
  replies: Replies,
  reply: string,
  onSending: () => void,
): Promise<void> {
  const text = textToPaste(reply, replies);
  const { view, rows } = await emptyInput(parts, session, replies);
  if (!(await pasteIfUnchanged(view, { rows, cursor: true }, text))) throw refused(REPLY.changedBeforePaste);
  await pressEnter(parts, session, replies, text, onSending).catch((error: unknown) => {
    if (!(error instanceof FleetError) || error.cause) throw error;
    throw refused(REPLY.pastedOnly(error.message));
  });
}
