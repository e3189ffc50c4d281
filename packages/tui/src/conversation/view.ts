import { noConversation, plural } from "@fleet/presentation";
import { groupOf, type Session } from "@fleet/protocol";
import { copyToClipboard } from "../clipboard.js";
import { type App, type Area, type Binding, when } from "../page.js";
import { textPrompt } from "../prompts.js";
import { Scroller } from "../scroller.js";
import { noteLines } from "../text/changes.js";
import type { Voice } from "../text/conversation.js";
import { dim, gap, indented, type Line, sliceOf, span } from "../text/line.js";
import { glyph, headline } from "../text/wording.js";
import { type Anchor, anchorAt, type Layout, layOut, lineOf, type Section, sectionOf } from "./layout.js";
import { LiveConversation } from "./live.js";
import { foldsHiding, highlighted, matchingLines } from "./search.js";

/** The fold of the calls that led to an answer is shown above it. */
const LINES_ABOVE_ANSWER = 2;
/** Folded calls take few lines, so filling the screen could read a long transcript whole. Beyond this it takes a key. */
const MOST_UNASKED_ITEMS = 600;
const SEARCH_PAGE_ITEMS = 1000;
const SEARCHING = "Searching earlier turns…";

/** The state where the transcript doesn't show it. */
function footLines(session: Session, now: number): Line[] {
  const isTelling = ["needs", "working"].includes(groupOf(session)) || session.link === "down";
  return isTelling ? [[gap(1), glyph(session, now), gap(1), ...headline(session, now)]] : [];
}

/** A session's or a subagent's conversation, with its folds, its search and its place on the screen. */
export class ConversationView {
  readonly sessionId: string;
  readonly #app: App;
  readonly #live: LiveConversation;
  readonly #isSubagent: boolean;
  readonly #openSubagent: (id: string) => void;
  readonly #scroller = new Scroller();
  readonly #open = new Set<string>();
  #layout: Layout = { sections: [], lines: [] };
  #voice: Voice = { tool: "", cwd: null, isSubagent: false, width: 80 };
  #frame: [head: Line[], foot: Line[]] = [[], []];
  #cursor: string | undefined;
  #search: { words: string; at?: Anchor } | undefined;
  #readOnAt = 0;
  #wordsToOpenAt: string | undefined;
  /** Where following new text has stopped by itself, at the start of a long answer. */
  #pausedAt: number | undefined;

  constructor(app: App, sessionId: string, subagent: string | undefined, openSubagent: (id: string) => void) {
    this.sessionId = sessionId;
    this.#app = app;
    this.#live = new LiveConversation(app, sessionId, subagent);
    this.#isSubagent = subagent !== undefined;
    this.#openSubagent = openSubagent;
  }

  get isSearching(): boolean {
    return this.#search !== undefined;
  }

  /** Goes to the last place that has these words, once the conversation has been read. */
  openAt(words: string): void {
    this.#wordsToOpenAt = words;
  }

  endSearch(): void {
    this.#search = undefined;
  }

  /** Its last line is on screen, and it has been read since the row last changed. */
  showsEndOf(session: Session): boolean {
    return this.#live.readFor === session && !this.#live.problem && this.#scroller.isAtEnd;
  }

  lines(session: Session, { width, height, now }: Area): Line[] {
    const { feed, problem, readFor } = this.#live;
    this.#live.keepUp(session);
    if (!readFor) return [];
    const notes = noteLines([...(problem ? [problem] : []), ...feed.notes], width - 2);
    const isEmpty = feed.items.length === 0 && notes.length === 0;
    this.#voice = { tool: session.tool, cwd: session.cwd, isSubagent: this.#isSubagent, width: width - 2 };
    this.#frame = [
      feed.hasEarlier ? [[dim(" ↑ There is more before this.")]] : [],
      [
        ...(isEmpty ? [[dim(` ${noConversation(session)}`)]] : indented(notes, 1)),
        ...(this.#isSubagent ? [] : footLines(session, now)),
      ],
    ];
    this.#layOutAgain();
    const shown = this.#scroller.view(
      this.#layout.lines,
      width,
      height,
      this.#search ? [dim(` /${this.#search.words}`)] : [],
    );
    const words = this.#wordsToOpenAt;
    this.#wordsToOpenAt = undefined;
    if (words) setImmediate(() => this.#app.attempt(() => this.#openAt(words)));
    const { top } = this.#scroller.shown;
    if (top < height && (feed.items.length < MOST_UNASKED_ITEMS || this.#app.pressedAt > this.#readOnAt)) {
      this.#readOnAt = performance.now();
      this.#live.readEarlier();
    }
    const [fold, match] = [this.#currentFold()?.start, lineOf(this.#layout, this.#search?.at)];
    return shown.map((line, row) => {
      const marked =
        top + row === fold ? [span(" ❯", { bold: true }), ...sliceOf(line, 2, Number.POSITIVE_INFINITY)] : line;
      return row === shown.length - 1
        ? line
        : this.#search
          ? highlighted(marked, this.#search.words, top + row === match)
          : marked;
    });
  }

  bindings(): Binding[] {
    const fold = this.#currentFold();
    const hasFolds = this.#layout.sections.some(({ isFold }) => isFold);
    const isOpen = fold?.keys.some((key) => this.#open.has(key));
    const answer = this.#answerOnScreen();
    const askWords = (): void =>
      this.#app.ask(textPrompt({ label: "/", verb: "search", onSubmit: (words) => this.#startSearch(words) }));
    return [
      ...when(
        this.#search,
        { keys: ["n", "N"], hint: ["n/N", "earlier/later"], run: ({ key }) => this.#goToMatch(key === "n" ? -1 : 1) },
        { keys: ["escape"], run: () => this.endSearch() },
      ),
      ...this.#scroller.bindings(),
      ...when(hasFolds, {
        keys: ["o"],
        hint: ["o", isOpen ? "close" : "open"],
        run: () => (fold ? this.#toggle(fold) : this.#moveCursor(-1)),
      }),
      ...when(hasFolds, {
        keys: ["tab", "shift-tab"],
        hint: ["Tab", "next call"],
        isMinor: true,
        run: ({ key }) => this.#moveCursor(key === "tab" ? 1 : -1),
      }),
      { keys: ["/"], hint: ["/", "search"], isMinor: true, run: askWords },
      ...when(answer, { keys: ["c"], hint: ["c", "copy"], isMinor: true, run: () => this.#copy(answer ?? "") }),
    ];
  }

  /** Keeps what is on screen in its place. At the end it follows new text, but not past the start of a new answer. */
  #layOutAgain(): void {
    const [before, scroller] = [this.#layout, this.#scroller];
    const anchor = anchorAt(before, scroller.shown.top);
    const layout = layOut(this.#live.feed.items, this.#voice, this.#open, ...this.#frame);
    this.#layout = layout;
    const last = layout.sections.at(-1);
    const isNew = last !== undefined && sectionOf(before, last.keys.at(-1))?.lines.length !== last.lines.length;
    const hasGrown =
      layout.lines.length - (last?.start ?? 0) > before.lines.length - (before.sections.at(-1)?.start ?? 0);
    const kept = lineOf(layout, anchor);
    const isPaused = this.#pausedAt === scroller.shown.top;
    const hasNewTurn = layout.sections.some(
      ({ item, start }) => item?.type === "prompt" && start >= before.lines.length - 2,
    );
    const follows = kept === undefined || (scroller.isAtEnd ? isNew || hasGrown : isPaused && isNew && !hasNewTurn);
    const answerTop =
      isNew && last.item?.type === "answer" ? Math.max(kept ?? 0, last.start - LINES_ABOVE_ANSWER) : undefined;
    scroller.setLength(layout.lines.length);
    scroller.scrollTo(follows ? (answerTop ?? layout.lines.length) : kept);
    this.#pausedAt = follows ? answerTop : isPaused && !hasNewTurn ? kept : undefined;
  }

  /** The fold that the user last chose if it is on screen, and else the last that is. */
  #currentFold(): Section | undefined {
    const { top, end } = this.#scroller.shown;
    const visible = this.#layout.sections.filter(
      ({ isFold, start, lines }) => isFold && start + lines.length > top && start < end,
    );
    return visible.find(({ keys }) => keys.includes(this.#cursor ?? "")) ?? visible.at(-1);
  }

  #choose(key: string | undefined): void {
    const section = sectionOf(this.#layout, key);
    this.#cursor = key;
    if (section) this.#scroller.reveal(section.start, section.start + section.lines.length - 1);
  }

  #moveCursor(step: 1 | -1): void {
    const folds = this.#layout.sections.filter(({ isFold }) => isFold);
    const here = this.#currentFold()?.start ?? this.#scroller.shown.top;
    const next = step > 0 ? folds.find(({ start }) => start > here) : folds.findLast(({ start }) => start < here);
    if (next) this.#choose(next.keys[0]);
  }

  #toggle({ keys, item }: Section): void {
    const [key = ""] = keys;
    if (item?.type === "call" && item.subagent) {
      this.#openSubagent(item.subagent);
      return;
    }
    const wasOpen = keys.filter((each) => this.#open.delete(each)).length > 0;
    if (!wasOpen) this.#open.add(key);
    this.#layout = layOut(this.#live.feed.items, this.#voice, this.#open, ...this.#frame);
    this.#scroller.setLength(this.#layout.lines.length);
    // In a group that has just opened, the next `o` opens its first call.
    const group = sectionOf(this.#layout, key);
    const first =
      !wasOpen && !item ? this.#layout.sections.find(({ start }) => start === (group?.start ?? 0) + 1) : undefined;
    this.#choose(first?.isFold ? first.keys[0] : key);
  }

  #answerOnScreen(): string | undefined {
    const { item } =
      this.#layout.sections.findLast(
        ({ item, start }) => item?.type === "answer" && start < this.#scroller.shown.end,
      ) ?? {};
    return item?.type === "answer" ? item.text : undefined;
  }

  #copy(text: string): void {
    copyToClipboard(text);
    this.#app.say(`Asked your terminal to copy the answer, ${plural(text.length, "character")}.`, "good");
  }

  #openAt(words: string): Promise<void> | undefined {
    this.#scroller.scrollTo(this.#layout.lines.length);
    return this.#startSearch(words);
  }

  #startSearch(words: string): Promise<void> | undefined {
    this.#search = words.trim() === "" ? undefined : { words };
    return this.#search && this.#goToMatch(-1);
  }

  /** Looks back from the end of the screen, and reads earlier pages until one has a match. */
  async #goToMatch(step: 1 | -1): Promise<void> {
    const [search, { feed }] = [this.#search, this.#live];
    while (search && search === this.#search) {
      for (const key of foldsHiding(feed.items, search.words)) this.#open.add(key);
      const bottom = anchorAt(this.#layout, this.#scroller.shown.end);
      const wasAtEnd = this.#scroller.isAtEnd;
      this.#layOutAgain();
      const here = lineOf(this.#layout, search.at ?? (wasAtEnd ? undefined : bottom)) ?? this.#layout.lines.length;
      const matches = matchingLines(this.#layout, search.words);
      const earlier = matches.findLast((line) => line < here);
      if (step < 0 && earlier === undefined && feed.hasEarlier) {
        this.#app.say(SEARCHING);
        await feed.readEarlier(SEARCH_PAGE_ITEMS);
        continue;
      }
      const match = step < 0 ? (earlier ?? (search.at ? undefined : matches[0])) : matches.find((line) => line > here);
      if (match === undefined)
        return this.#app.say(
          search.at ? `No ${step < 0 ? "earlier" : "later"} match.` : `"${search.words}" is not in this conversation.`,
        );
      search.at = anchorAt(this.#layout, match);
      const { top, end } = this.#scroller.shown;
      if (match < top || match >= end) this.#scroller.scrollTo(match - Math.floor((end - top) / 2));
      return this.#app.unsay(SEARCHING);
    }
  }
}
