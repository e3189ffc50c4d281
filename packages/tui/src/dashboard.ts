import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import type { Connection } from "@fleet/observer-core/client";
import { FleetError } from "@fleet/protocol";
import { type Display, openDisplay, type Size } from "./display.js";
import { Drafts } from "./drafts.js";
import { Feed } from "./feed.js";
import { frameLines } from "./frame.js";
import { HeldKeys } from "./held-keys.js";
import type { Press } from "./keys.js";
import { isSameRequest, OnScreen, type ShownRequest } from "./on-screen.js";
import type { DashboardOptions } from "./options.js";
import { type App, explain, type Page } from "./page.js";
import { helpPage } from "./pages/help.js";
import { homePage } from "./pages/home.js";
import type { Prompt } from "./prompts.js";
import { Selection } from "./selection.js";
import type { Line } from "./text/line.js";
import { paragraph } from "./text/wrap.js";

const NOTICE_MS = 6000;
/** An observer that takes longer than this is starting, and the rest can load meanwhile. */
const FIRST_FRAME_MS = 150;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const TONES = { good: "green", bad: "red" } as const;

/** A stack of pages, and the keys that go to the top one. */
class Dashboard implements App {
  options: DashboardOptions;
  readonly feed: Feed;
  readonly selection: Selection;
  readonly onScreen = new OnScreen();
  readonly heldKeys = new HeldKeys();
  readonly drafts = new Drafts(
    () => this.options.drafts,
    (error) => this.say(`Drafts last only until you quit. ${explain(error)}`, "bad"),
  );
  pressedAt = 0;
  readonly #quit = new AbortController();
  readonly #pages: Page[];
  #isLoading = true;
  #display: Display | undefined;
  /** The keys that came before there was a list for them to act on. */
  #early: Press[] | undefined = [];
  #prompt: Prompt | undefined;
  #notice: { text: string; tone?: keyof typeof TONES; about?: ShownRequest; until: number } | undefined;

  constructor(options: DashboardOptions) {
    this.options = options;
    this.feed = new Feed(options.connect, () => this.redraw(), this.#quit.signal);
    this.selection = new Selection(this.feed, (isFirst) => this.redraw(isFirst ? "now" : undefined));
    this.#pages = [homePage(this)];
  }

  async run(): Promise<void> {
    for (const signal of SIGNALS) process.on(signal, this.quit);
    const ended = once(this.#quit.signal, "abort");
    try {
      await Promise.race([ended, this.#start().then(() => ended)]);
    } finally {
      this.quit();
      this.#prompt?.onQuit?.();
      while (this.#pages.length > 1) this.back();
      await this.#display?.close();
      for (const signal of SIGNALS) process.off(signal, this.quit);
    }
  }

  readonly quit = (): void => this.#quit.abort();

  connection(): Connection {
    if (this.feed.connection) return this.feed.connection;
    throw new FleetError("That needs the observer, which is out of reach.", { hint: "Try again once it is back." });
  }

  open(page: Page): void {
    this.onScreen.note(undefined);
    this.#pages.push(page);
  }

  readonly back = (): void => {
    if (this.#pages.length > 1) this.#pages.pop()?.close?.();
  };

  ask(prompt: Prompt | undefined): void {
    this.#prompt = prompt;
  }

  moveOn(sessionId: string): boolean {
    // The user may have gone on by themselves while the agent was being reached.
    const hasStayed = !this.#prompt && this.selection.current()?.id === sessionId && this.#page.followsCursor;
    return hasStayed === true && this.options.advances?.() !== false && this.selection.moveToOtherNeed();
  }

  say(text: string, tone?: keyof typeof TONES, about?: ShownRequest): void {
    // It would never be drawn, and would erase a newer notice.
    if (about && !isSameRequest(about, this.onScreen.shown)) return;
    this.#notice = { text, tone, about, until: performance.now() + NOTICE_MS };
  }

  unsay(text: string): void {
    if (this.#notice?.text === text) this.#notice = undefined;
  }

  redraw(urgency?: "now"): void {
    if (urgency) this.#display?.draw();
    else this.#display?.drawSoon();
  }

  attempt(work: () => unknown): void {
    (async () => work())()
      .catch((error: unknown) => this.say(explain(error), "bad"))
      .then(() => this.#display?.draw());
  }

  readonly handOver = async (work: () => Promise<void>): Promise<void> => {
    const closed = this.#display?.close();
    this.#display = undefined;
    this.onScreen.note(undefined);
    await closed;
    try {
      await work();
    } finally {
      if (!this.#quit.signal.aborted) {
        await this.#listen(this.#show());
        this.redraw("now");
      }
    }
  };

  get #page(): Page {
    return this.#pages.at(-1) as Page;
  }

  /** Draws first, then loads what the first frame doesn't need, and then acts on the keys that came meanwhile. */
  async #start(): Promise<void> {
    const display = this.#show();
    const hasNews = this.feed.firstNews.then(() => display.draw());
    await Promise.race([hasNews.then(() => this.selection.detailCame), pause(FIRST_FRAME_MS)]);
    const [rest] = await Promise.all([this.options.loadRest?.(), this.#listen(display)]);
    this.options = { ...this.options, ...rest };
    this.#isLoading = false;
    await hasNews;
    const early = this.#early ?? [];
    this.#early = undefined;
    // Those keys may have been typed before the request was drawn, so it counts as new.
    this.onScreen.note(undefined);
    display.draw();
    this.#onPresses(early);
  }

  #show(): Display {
    this.#display = openDisplay((size) => this.#view(size));
    return this.#display;
  }

  #listen(display: Display): Promise<void> {
    return display.listen((presses) => {
      if (!this.#early) this.#onPresses(presses);
      else if (presses.some(({ key }) => key === "ctrl-c")) this.quit();
      else this.#early.push(...presses);
    });
  }

  #onPresses(presses: readonly Press[]): void {
    for (const press of presses) this.attempt(() => this.#onPress(press));
    this.#display?.draw();
  }

  #view(size: Size): Line[] {
    // Only the options that are still loading can tell a first run from an empty list.
    if (this.#isLoading && this.selection.hasHeardOfNone) return [];
    const { trouble } = this.feed;
    const current = this.#notice && performance.now() < this.#notice.until ? this.#notice : undefined;
    const { text, tone } = trouble ? { text: `${trouble} Reconnecting…`, tone: "bad" as const } : (current ?? {});
    const notice = text ? paragraph(text, size.width - 1, 1, { colour: tone && TONES[tone] }).slice(0, 3) : [];
    const parts = {
      page: this.#page,
      isHome: this.#pages.length === 1,
      prompt: this.#prompt?.lines(size.width),
      notice,
    };
    const lines = frameLines(this, parts, size);
    const session = this.pressedAt > 0 ? this.onScreen.shown?.sessionId : undefined;
    const pressedAt = Date.now() - (performance.now() - this.pressedAt);
    this.feed.noteShown(session === undefined ? undefined : { session, pressedAt });
    // Which request is on screen is known only after drawing. If the notice is about another, draw again without it.
    if (!current?.about || isSameRequest(current.about, this.onScreen.shown)) return lines;
    this.#notice = undefined;
    return this.#view(size);
  }

  #onPress(press: Press): unknown {
    const { key } = press;
    this.heldKeys.note(press);
    this.pressedAt = performance.now();
    this.#notice = undefined;
    if (key === "ctrl-c") return this.quit();
    if (this.#prompt) {
      const next = this.#prompt.onKey(press);
      if (next) this.#prompt = undefined;
      return next?.();
    }
    if (press.isPasted) return;
    const binding = this.#page.bindings().find(({ keys }) => keys.includes(key));
    if (binding) return binding.run(press);
    if (key === "?") this.open(helpPage(this));
    else if (key === "escape") this.back();
    else if (key === "q") this.quit();
  }
}

/** Runs the dashboard on this process's terminal until the user quits. */
export const runDashboard = (options: DashboardOptions): Promise<void> => new Dashboard(options).run();
