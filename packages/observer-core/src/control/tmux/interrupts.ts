import { setTimeout as pause } from "node:timers/promises";
import type { Interrupts, Replies } from "@fleet/adapters";
import type { SessionRecord } from "@fleet/state";
import { pressIfUnchanged } from "@fleet/terminals/internal";
import { within } from "../../within.js";
import { KEY, REPLY, refused } from "../refusals.js";
import type { ControlParts } from "../transport.js";
import { emptyInput } from "./replies.js";

/** An agent says that it is busy near its input box. Higher up, the same words may be the model's. */
const FOOT_ROWS = 8;
/** Two Escapes that come closer together read as one Alt-Escape. */
const BETWEEN_KEYS_MS = 150;
const DRAW_DEADLINE_MS = 1500;

/** Presses the keys that stop a turn. With a draft in the box some agents would clear that instead. */
export async function pressInterrupt(
  parts: ControlParts,
  session: SessionRecord,
  { reply, interrupt }: { reply: Replies; interrupt: Interrupts },
  onSending: () => void,
): Promise<string | undefined> {
  const busy = await within(DRAW_DEADLINE_MS, async () => {
    const input = await emptyInput(parts, session, reply);
    return interrupt.busy.test(input.view.rows.filter(Boolean).slice(-FOOT_ROWS).join("\n")) && input;
  });
  if (!busy) throw refused(REPLY.notBusy);
  onSending();
  for (const [index, key] of interrupt.keys.entries()) {
    if (index > 0) await pause(BETWEEN_KEYS_MS);
    if (!(await pressIfUnchanged(busy.view, { rows: busy.rows }, key))) throw refused(KEY.changed);
  }
  return interrupt.leavesCommand && session.running.length > 0 ? "Its running command goes on." : undefined;
}
