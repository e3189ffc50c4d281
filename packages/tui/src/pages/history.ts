import { duration, placeOf, skippedWords, taskOf } from "@fleet/presentation";
import type { PastSession, Session } from "@fleet/protocol";
import { Editor } from "../editor/editor.js";
import { HistoryReading } from "../history-reading.js";
import { stepOf } from "../keys.js";
import type { App, Page } from "../page.js";
import type { Prompt } from "../prompts.js";
import { resume } from "../starting/resume.js";
import { bold, cut, dim, fit, gap, type Line, span, spread } from "../text/line.js";
import { passageLine } from "../text/past-sessions.js";
import { footer } from "../views/bars.js";
import { conversationOf } from "./subagent.js";

/** A search stops at this many, and goes further once the cursor nears their end. */
const RESULTS_AT_ONCE = 60;
const MOVES = ["up", "down", "page-up", "page-down"];
const FIND_DEADLINE_MS = 60_000;

function resultLines(past: PastSession, isSelected: boolean, width: number, now: number): Line[] {
  const row = [
    isSelected ? bold("❯") : gap(1),
    dim(`${duration(now - past.updatedAt).padStart(4)}  `),
    ...(width < 60 ? [] : [...fit([dim(past.tool)], 9), ...fit([span(placeOf(past))], Math.floor(width / 5)), gap(2)]),
    span(past.title, { bold: isSelected }),
  ];
  return [row, ...passageLine(past).map((line) => [gap(7), ...line])].map((line) => cut(line, width - 1));
}

function leaveAndResume(app: App, sessionId: string): Promise<unknown> {
  app.back();
  return resume(app, sessionId);
}

function pastPage(app: App, session: Session, words: string | undefined, onClose: () => void): Page {
  const view = conversationOf(app, session);
  if (words) view.openAt(words);
  return {
    title: ({ width }) =>
      spread([bold(session.name), gap(2), span(taskOf(session) ?? "")], [dim(` ${session.tool}`)], width),
    body: (area) => view.lines(app.selection.withId(session.id) ?? session, area),
    // Esc leaves the page at once, though it opened in a search.
    bindings: () => [{ keys: ["escape", " "], run: app.back }, ...view.bindings()],
    close: onClose,
  };
}

/** Every session that the agents keep. All that is typed goes to the search. */
export function historyPage(app: App): Page {
  const editor = new Editor("");
  const reading = new HistoryReading(app, () => {});
  let found: { text: string; limit: number; sessions: PastSession[] } | undefined;
  let [cursor, top, hasMoved] = [0, 0, false];

  /** Searches only when it is drawn, so that keys which come together cost one search. */
  function results(): PastSession[] {
    const { text } = editor;
    if (found?.text !== text) [cursor, top] = [0, 0];
    const limit = (Math.round(cursor / RESULTS_AT_ONCE) + 1) * RESULTS_AT_ONCE;
    if (reading.history && (found?.text !== text || found.limit < limit))
      found = { text, limit, sessions: reading.history.search({ text, limit }) };
    return found?.sessions ?? [];
  }

  async function read(): Promise<void> {
    app.ask(prompt);
    const past = results()[cursor];
    if (!past) return;
    const session = await app.connection().call("find", { selector: past.id }, FIND_DEADLINE_MS);
    if (isClosed) return;
    app.ask(undefined);
    app.open(pastPage(app, session, past.matchIn === "title" ? undefined : past.matchWords, () => app.ask(prompt)));
  }

  let isClosed = false;
  const prompt: Prompt = {
    lines: (width) => [
      [bold(" Search: "), ...editor.line(width - 11)],
      footer(
        [["Tab", "read"], ...(app.options.starts ? [["Enter", "resume"] as const] : []), ["↑↓", "choose"]],
        [["Esc", "back"]],
        width,
      ),
    ],
    onKey({ key, isPasted }) {
      if (key === "escape") return app.back;
      const chosen = key === "enter" && app.options.starts && results()[cursor];
      if (chosen) return () => leaveAndResume(app, chosen.id);
      // Between two words a space is a space.
      if (key === "enter" || key === "tab" || (key === " " && !isPasted && (hasMoved || editor.text === "")))
        return read;
      hasMoved = MOVES.includes(key);
      if (hasMoved) cursor = Math.max(0, Math.min(results().length - 1, cursor + stepOf(key, 10)));
      else editor.press(key);
    },
  };
  app.ask(prompt);

  return {
    title: ({ width }) => spread([bold("History")], [dim(skippedWords(reading.history?.skipped ?? 0).join())], width),
    body({ width, height, now }) {
      const sessions = results();
      if (!reading.history) return reading.lines(width);
      if (sessions.length === 0)
        return [[], [dim(editor.text ? " No title, prompt or answer has that." : " The agents keep no session.")]];
      const fitting = Math.max(1, Math.floor(height / (sessions[0]?.match === null ? 1 : 2)));
      top = Math.max(Math.min(top, cursor), cursor + 1 - fitting);
      return sessions
        .slice(top, top + height)
        .flatMap((past, index) => resultLines(past, top + index === cursor, width, now))
        .slice(0, height);
    },
    bindings: () => [],
    close() {
      isClosed = true;
      reading.close();
    },
  };
}
