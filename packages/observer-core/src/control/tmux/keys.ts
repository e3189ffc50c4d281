import { setTimeout as pause } from "node:timers/promises";
import type { CommandDialog } from "@fleet/adapters";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import { type PaneView, paneAddress, pressIfUnchanged } from "@fleet/terminals/internal";
import type { PaneViews } from "../../evidence/panes.js";
import { declined, type Offer } from "../../store/view.js";
import { within } from "../../within.js";
import { inspectAgent } from "../inspect-agent.js";
import { isRefusal, KEY, refused } from "../refusals.js";
import { type Answering, adapterNamed, type ControlParts } from "../transport.js";
import { dialogOf } from "./dialogs.js";
import { guardedView, viewOf, viewToType } from "./guards.js";

/** An offer may rest on the last tick, since the process is looked at again before a key is typed. */
const OFFER_AGE_MS = 1500;

export const BY_KEY: Offer = { forms: ["allow", "deny"], by: "key" };

/** A dialog ignores keys just after it opens. This also lets a screen that was half drawn settle. */
const STEADY_MS = 400;
const CLOSE_DEADLINE_MS = 3000;

export interface Keystroke {
  choice: "allow" | "deny";
  current: Answering["current"];
  /** Called just before the key. If it throws, none is sent. */
  onSending(): void;
  /** Called when the key was held back after all. */
  onUnsent(): void;
}

/** Answers the requests that no hook holds, by pressing a key of the agent's own dialog. */
export class Keys {
  readonly #parts: ControlParts;
  /** By session and request, as of the last look. An answer never relies on them: it looks again. */
  #offers = new Map<string, Map<string, Offer>>();
  readonly #busyPanes = new Set<string>();

  constructor(parts: ControlParts) {
    this.#parts = parts;
  }

  lastOffer(session: SessionRecord, request: PendingRequest): Offer {
    return this.#offers.get(session.id)?.get(request.id) ?? declined(KEY.notSeen);
  }

  /** Updates the offers from the waiting sessions' panes, and returns the sessions whose offers have changed. */
  async see(views: PaneViews): Promise<string[]> {
    const offers = new Map<string, Map<string, Offer>>();
    for (const [session, seen] of views) {
      const adapter = adapterNamed(this.#parts, session.tool);
      const keys = adapter?.answers?.keys;
      if (!keys) continue;
      const view = await guardedView(
        session,
        seen,
        await inspectAgent(this.#parts, adapter, session.process, OFFER_AGE_MS),
      );
      const offerFor = (request: PendingRequest): Offer => {
        const dialog = isRefusal(view) ? view : dialogOf(request, session.requests, keys, view);
        return isRefusal(dialog) ? declined(dialog) : BY_KEY;
      };
      offers.set(session.id, new Map(session.requests.map((request) => [request.id, offerFor(request)])));
    }
    const before = this.#offers;
    this.#offers = offers;
    const inWords = (all: typeof offers, id: string): string => JSON.stringify([...(all.get(id) ?? [])]);
    return [...new Set([...before.keys(), ...offers.keys()])].filter(
      (id) => inWords(before, id) !== inWords(offers, id),
    );
  }

  /** Sends one key at most, and resolves once the dialog has closed. */
  async press(session: SessionRecord, keystroke: Keystroke): Promise<void> {
    const pane = JSON.stringify(paneAddress(session.env));
    if (this.#busyPanes.has(pane)) throw refused(KEY.busy);
    this.#busyPanes.add(pane);
    await this.#press(keystroke).finally(() => this.#busyPanes.delete(pane));
  }

  async #press({ choice, current, onSending, onUnsent }: Keystroke): Promise<void> {
    await this.#look(current);
    await pause(STEADY_MS);
    const { session, request, view, dialog } = await this.#look(current);
    onSending();
    if (!(await pressIfUnchanged(view, { rows: dialog.rows }, dialog.keys[choice]))) {
      onUnsent();
      throw refused(KEY.changed);
    }
    if (await within(CLOSE_DEADLINE_MS, () => this.#hasClosed(session, request, dialog))) return;
    // The request stays marked as sent. A slow agent may still read this key, and a second would hit its next dialog.
    throw refused(KEY.stillOpen);
  }

  async #look(
    current: Keystroke["current"],
  ): Promise<{ session: SessionRecord; request: PendingRequest; view: PaneView; dialog: CommandDialog }> {
    const earlier = (await current()).session;
    const adapter = adapterNamed(this.#parts, earlier.tool);
    const view = await viewToType(this.#parts, earlier);
    // Check the request again: if it is still open now, it was open while the pane was read.
    const { session, request } = await current();
    const keys = adapter?.answers?.keys;
    const dialog = keys ? dialogOf(request, session.requests, keys, view) : KEY.noDialog;
    if (isRefusal(dialog)) throw refused(dialog);
    return { session, request, view, dialog };
  }

  async #hasClosed(session: SessionRecord, request: PendingRequest, answered: CommandDialog): Promise<boolean> {
    const view = await viewOf(session);
    const open = view && adapterNamed(this.#parts, session.tool)?.answers?.keys?.dialog(view);
    if (view && (typeof open !== "object" || open.lines.join("\n") !== answered.lines.join("\n"))) return true;
    return !this.#parts.pipeline.store.records.get(session.id)?.requests.some(({ id }) => id === request.id);
  }
}
