import { setTimeout as pause } from "node:timers/promises";
import type { Adapter, CommandDialog } from "@fleet/adapters";
import { readProcesses } from "@fleet/hook-client/internal";
import { type PaneView, paneAddress, pressIfUnchanged } from "@fleet/terminals/internal";
import type { PaneViews } from "../evidence/panes.js";
import type { PendingRequest, SessionRecord } from "../state/record.js";
import { NO_OFFER, type Offer, type Refusal } from "../state/view.js";
import type { DeskParts } from "./desk.js";
import { dialogOf } from "./dialogs.js";
import { guardedView, viewOf, viewToType, within } from "./guards.js";
import { isRefusal, KEY, PANE, refused } from "./refusals.js";

export const BY_KEY: Offer = { forms: ["allow", "deny"], by: "key" };
const declined = (refusal: Refusal): Offer => ({ ...NO_OFFER, refusal });

/** A dialog ignores keys just after it opens. This also lets a screen that was half drawn settle. */
const STEADY_MS = 400;
const CLOSE_DEADLINE_MS = 3000;

export interface Keystroke {
  choice: "allow" | "deny";
  /** The session and its request as they are now. Throws once the request is over. */
  current(): Promise<{ session: SessionRecord; request: PendingRequest }>;
  /** Called just before the key. If it throws, none is sent. */
  onSending(): void;
  /** Called when the key was held back after all. */
  onUnsent(): void;
}

/** Answers the requests that no hook holds, by pressing a key of the agent's own dialog. */
export class Keys {
  readonly #parts: DeskParts;
  /** By session and request, as of the last look. An answer never relies on them: it looks again. */
  #offers = new Map<string, Map<string, Offer>>();
  readonly #busyPanes = new Set<string>();

  constructor(parts: DeskParts) {
    this.#parts = parts;
  }

  /** Why no request of this session can be answered by key, whatever its pane shows. */
  ruledOut(session: SessionRecord): Offer | undefined {
    if (!this.#adapterOf(session)?.answers?.keys) return NO_OFFER;
    if (!paneAddress(session.env)) return declined(PANE.notInTmux);
    if (!this.#parts.config().evidence.pane) return declined(PANE.notRead);
  }

  offerOf(session: SessionRecord, request: PendingRequest): Offer {
    const seen = this.#offers.get(session.id)?.get(request.id);
    return this.ruledOut(session) ?? seen ?? declined(KEY.notSeen);
  }

  /** Takes the latest look at the waiting sessions' panes, and returns the sessions whose offers have changed. */
  async see(views: PaneViews): Promise<string[]> {
    const processes = readProcesses([...views.keys()].flatMap(({ process }) => process?.pid ?? []));
    const offers = new Map<string, Map<string, Offer>>();
    for (const [session, seen] of views) {
      const adapter = this.#adapterOf(session);
      const keys = adapter?.answers?.keys;
      if (!keys) continue;
      const view = await guardedView(session, adapter, seen, processes.get(session.process?.pid ?? 0));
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
    // It stays sent. A slow agent may yet read this key, and would give a second one to its next dialog.
    throw refused(KEY.stillOpen);
  }

  async #look(
    current: Keystroke["current"],
  ): Promise<{ session: SessionRecord; request: PendingRequest; view: PaneView; dialog: CommandDialog }> {
    const earlier = (await current()).session;
    const adapter = this.#adapterOf(earlier);
    const view = await viewToType(earlier, adapter);
    // A request that is still open after the look was open during it.
    const { session, request } = await current();
    const keys = adapter?.answers?.keys;
    const dialog = keys ? dialogOf(request, session.requests, keys, view) : KEY.noDialog;
    if (isRefusal(dialog)) throw refused(dialog);
    return { session, request, view, dialog };
  }

  async #hasClosed(session: SessionRecord, request: PendingRequest, answered: CommandDialog): Promise<boolean> {
    const view = await viewOf(session);
    const open = view && this.#adapterOf(session)?.answers?.keys?.dialog(view);
    if (view && (typeof open !== "object" || open.lines.join("\n") !== answered.lines.join("\n"))) return true;
    return !this.#parts.ledger.board.records.get(session.id)?.requests.some(({ id }) => id === request.id);
  }

  #adapterOf({ tool }: SessionRecord): Adapter | undefined {
    return this.#parts.adapters.find(({ name }) => name === tool);
  }
}
