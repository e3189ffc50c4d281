import { setTimeout as pause } from "node:timers/promises";
import type { Replies } from "@fleet/adapters";
import { FleetError, type Origin, printable } from "@fleet/protocol";
import { isAtRest, type SessionRecord, sameProcess } from "@fleet/state";
import { paneAddress, pasteIfUnchanged, pressIfUnchanged } from "@fleet/terminals/internal";
import { reportOn } from "../../store/own-events.js";
import { REPLY, refused } from "../refusals.js";
import { adapterNamed, type ControlParts } from "../transport.js";
import { viewToType, within } from "./guards.js";
import { holdsPaste } from "./shown-text.js";

const DRAW_DEADLINE_MS = 2000;
/** An agent takes an Enter right after a paste as a line break within the paste. */
const PASTE_SETTLES_MS = 300;
const TURN_DEADLINE_MS = 10_000;
/** Endings that would swallow the Enter: `@file` opens a list of completions, and a backslash escapes it. */
const OPEN_ENDED = /(^|\s)[^\p{L}\p{N}\s]\S*$|\\$/u;

/** A reply as it is pasted. Throws for one that the agent would not take as a prompt. */
export function textToPaste(reply: string, { command }: Replies): string {
  const text = printable(reply.replace(/\r\n?/g, "\n")).trim();
  const visible = text.replace(/\p{DI}/gu, "").trim();
  if (visible === "") throw new FleetError("The reply is empty.", { hint: "Give it some text.", exitCode: 2 });
  const [start] = command.exec(visible) ?? [];
  if (start === undefined) return OPEN_ENDED.test(text) ? `${text} ` : text;
  throw new FleetError(`The agent would take \`${start}\` as a command, and fleet sends only prompts.`, {
    hint: "Put a word before it, or type it in its terminal.",
    exitCode: 2,
  });
}

/** Types the user's next prompt into an agent's own input box. */
export class Replier {
  readonly #parts: ControlParts;
  /** By pane, since a session that gets its first prompt may change its id. */
  readonly #busyPanes = new Set<string>();

  constructor(parts: ControlParts) {
    this.#parts = parts;
  }

  /** Resolves once a new turn has begun. */
  async send(session: SessionRecord, reply: string, from: Origin): Promise<void> {
    const replies = adapterNamed(this.#parts, session.tool)?.answers?.reply;
    if (!replies) throw refused(REPLY.unsupported);
    const text = textToPaste(reply, replies);
    const pane = JSON.stringify(paneAddress(session.env) ?? session.id);
    if (this.#busyPanes.has(pane)) throw refused(REPLY.busy);
    this.#busyPanes.add(pane);
    try {
      await this.#paste(session, replies, text);
      const enteredAt = await this.#enter(session, replies, text, from).catch((error: unknown) => {
        if (!(error instanceof FleetError) || error.cause) throw error;
        throw refused(REPLY.pastedOnly(error.message));
      });
      if (!(await within(TURN_DEADLINE_MS, () => this.#hasBegunTurn(session, enteredAt)))) throw refused(REPLY.noTurn);
    } finally {
      this.#busyPanes.delete(pane);
    }
  }

  async #atRest(session: SessionRecord): Promise<SessionRecord> {
    await this.#parts.refresh(session);
    const now = this.#parts.pipeline.store.records.get(session.id);
    if (!now || now.end) throw refused(REPLY.ended);
    if (now.reason === "found") throw refused(REPLY.unknown);
    if (isAtRest(now)) return now;
    throw refused(now.state === "waiting" ? REPLY.dialogOpen : REPLY.atWork);
  }

  async #paste(session: SessionRecord, replies: Replies, text: string): Promise<void> {
    const view = await viewToType(this.#parts, await this.#atRest(session));
    const box = replies.input(view);
    if (!box) throw refused(REPLY.noInput);
    if (box.lines.length > 0) throw refused(REPLY.draft);
    if (!(await pasteIfUnchanged(view, { rows: box.rows, cursor: true }, text)))
      throw refused(REPLY.changedBeforePaste);
  }

  async #enter(session: SessionRecord, replies: Replies, text: string, from: Origin): Promise<number> {
    await pause(PASTE_SETTLES_MS);
    const ready = await within(DRAW_DEADLINE_MS, async () => {
      const view = await viewToType(this.#parts, session);
      // Check the pane before the session, because a dialog appears there before the agent reports it.
      const box = replies.input(view);
      if (!box) throw refused(REPLY.noInput);
      await this.#atRest(session);
      return holdsPaste(box.lines, text, replies.foldedPaste) && { view, rows: box.rows };
    });
    if (!ready) throw refused(REPLY.otherText);
    const { pipeline } = this.#parts;
    const event = { event: "Reply", prompt: text.trimEnd(), from };
    // A reply that can't be journalled is not sent.
    pipeline.recordNow([reportOn(session, "user", event)]);
    const enteredAt = Date.now();
    if (await pressIfUnchanged(ready.view, { rows: ready.rows, cursor: true }, "Enter")) return enteredAt;
    pipeline.record([reportOn(session, "user", { ...event, failed: true })]);
    throw refused(REPLY.changedBeforeEnter);
  }

  #hasBegunTurn(session: SessionRecord, since: number): boolean {
    const isItself = ({ id, process }: SessionRecord): boolean =>
      id === session.id || sameProcess(process, session.process);
    const all = [...this.#parts.pipeline.store.records.values()];
    return all.some((other) => isItself(other) && (other.turns.at(-1)?.startedAt ?? 0) >= since);
  }
}
