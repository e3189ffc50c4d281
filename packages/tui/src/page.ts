import type { Connection } from "@fleet/observer-core/client";
import { FleetError } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import type { Drafts } from "./drafts.js";
import type { Feed } from "./feed.js";
import type { HeldKeys } from "./held-keys.js";
import type { Press } from "./keys.js";
import type { OnScreen, ShownRequest } from "./on-screen.js";
import type { DashboardOptions, HandOver } from "./options.js";
import type { Prompt } from "./prompts.js";
import type { Selection } from "./selection.js";
import type { Line } from "./text/line.js";
import type { Hint } from "./views/bars.js";

/** The room between the header and the footer. */
export interface Area {
  width: number;
  height: number;
  now: number;
}

/** A key that works now. The footer is built from these hints, so it never offers a key that doesn't work. */
export interface Binding {
  keys: readonly string[];
  hint?: Hint;
  /** Its hint is the first to go where the footer is short of room. */
  isMinor?: boolean;
  run(press: Press): unknown;
}

export interface Page {
  /** Shown in the header instead of the session counts. */
  title?(area: Area): Line;
  /** `shown` is the request that the keys may answer. */
  body(area: Area): Line[] | { lines: Line[]; shown: ShownRequest | undefined };
  bindings(): Binding[];
  /** It shows whichever session the cursor is on. */
  followsCursor?: boolean;
  close?(): void;
}

/** What a page can do. */
export interface App {
  options: DashboardOptions;
  feed: Feed;
  selection: Selection;
  onScreen: OnScreen;
  heldKeys: HeldKeys;
  drafts: Drafts;
  /** Throws while the observer is out of reach. */
  connection(): Connection;
  open(page: Page): void;
  back(): void;
  quit(): void;
  /** With none, it closes the one that is open. */
  ask(prompt: Prompt | undefined): void;
  /** Moves the cursor from a session that has been dealt with to the next need. Returns whether it has moved. */
  moveOn(sessionId: string): boolean;
  /** Shows a sentence above the footer until the next key, a timeout, or the `about` request leaving the screen. */
  say(text: string, tone?: "good" | "bad", about?: ShownRequest): void;
  /** Takes a sentence back, unless a newer one has replaced it. */
  unsay(text: string): void;
  /** Draws when the work has settled, and says why if it failed. */
  attempt(work: () => unknown): void;
  handOver: HandOver;
  /** For something that has changed with no key pressed. */
  redraw(urgency?: "now"): void;
  /** When a key was last pressed. */
  pressedAt: number;
}

/** The bindings whose condition holds. */
export const when = (condition: unknown, ...bindings: Binding[]): Binding[] => (condition ? bindings : []);

/** A failure's cause and remedy, in one text. */
export const explain = (error: unknown): string =>
  `${messageOf(error)} ${(error instanceof FleetError && error.hint) || ""}`.trim();

export const ONLY_RECORDINGS = "These sessions are recordings, so they take no answer or reply. q leaves the demo.";
