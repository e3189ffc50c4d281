import { plural } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import type { StartActions } from "../options.js";
import { type App, type Binding, explain, type Page, when } from "../page.js";
import { Scroller } from "../scroller.js";
import { bold, cut, dim, gap, type Line, lineWidth, span, spread } from "../text/line.js";
import { lostSessionTable } from "../text/lost-sessions.js";
import { paragraph } from "../text/wrap.js";

/** The sessions of one loss are seen to end within this time. */
const SETTLE_MS = 2000;

function restorePage(app: App, starts: StartActions, lost: Session[]): Page {
  const scroller = new Scroller();
  const question = `Resume ${plural(lost.length, "session")}, each in ${starts.restorePlace()}?`;
  async function restore(): Promise<void> {
    app.back();
    app.say("Restoring…");
    const outcomes = await starts.restore(lost, app.connection());
    const problems = outcomes.flatMap(({ session, error }) => (error ? `${session.name}: ${explain(error)}` : []));
    const count = `Restored ${plural(lost.length - problems.length, "session")}.`;
    app.say(
      [
        count,
        ...problems,
        ...outcomes.flatMap(({ session, notes }) => notes.map((note) => `${session.name}: ${note}`)),
      ].join(" "),
      problems.length > 0 ? "bad" : "good",
    );
  }
  return {
    title: () => [bold("Restore")],
    body: ({ width, height }) =>
      scroller.view(
        [
          ...paragraph(question, width - 1, 1, { bold: true, colour: "yellow" }),
          [],
          ...lostSessionTable(lost, width - 2).map((line) => [gap(1), ...line]),
        ],
        width,
        height,
      ),
    bindings: () => [
      { keys: ["y"], hint: ["y", "yes"], run: ({ inBurst }) => inBurst || restore() },
      { keys: ["n"], hint: ["n", "no"], run: app.back },
      ...scroller.bindings(),
    ],
  };
}

/** A line above the list, once after each loss. It asks nothing, so that no key meant for a request can answer it. */
export class RestoreOffer {
  readonly #app: App;
  #count = 0;
  #ended: Set<string> | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(app: App) {
    this.#app = app;
  }

  /** Looks for a loss at the first drawing, and again whenever a session has ended. */
  #watch(): void {
    const { options, feed, selection } = this.#app;
    if (!options.starts || !feed.connection) return;
    const ended = selection.all().flatMap((session) => (hasEnded(session) ? session.id : []));
    const before = this.#ended;
    this.#ended = new Set(ended);
    if (before && ended.every((id) => before.has(id))) return;
    const { starts } = options;
    const { connection } = feed;
    const look = async (): Promise<void> => {
      const lost = await starts.newlyLost(connection).catch(() => []);
      if (lost.length === 0) return;
      this.#count = lost.length;
      this.#app.redraw();
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(look, before ? SETTLE_MS : 0).unref();
  }

  lines(width: number): Line[] {
    this.#watch();
    if (this.#count === 0) return [];
    const keys = [bold(" O"), dim(" restores"), ...(width < 70 ? [gap(1)] : [bold("  Esc"), dim(" hides ")])];
    const words = span(` ${plural(this.#count, "session")} went down with tmux or the machine.`, { colour: "yellow" });
    return [spread(cut([words], width - lineWidth(keys)), keys, width)];
  }

  bindings(): Binding[] {
    const app = this.#app;
    const { starts } = app.options;
    const hide = (): void => {
      this.#count = 0;
    };
    async function open(actions: StartActions): Promise<void> {
      hide();
      const lost = await actions.lost(app.connection());
      if (lost.length === 0) app.say("There is nothing to restore. H has every past session.");
      else app.open(restorePage(app, actions, lost));
    }
    return [
      ...when(this.#count > 0 && !app.selection.isFiltered, { keys: ["escape"], run: hide }),
      ...when(starts, { keys: ["O"], run: () => starts && open(starts) }),
    ];
  }
}
