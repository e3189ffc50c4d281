import { groupOf } from "@fleet/protocol";
import { GROUPS } from "@fleet/protocol/internal";
import { MOVE_KEYS, stepOf } from "../keys.js";
import type { Survey } from "../options.js";
import { type App, type Area, type Binding, type Page, when } from "../page.js";
import { textPrompt } from "../prompts.js";
import type { Selection } from "../selection.js";
import { newTaskKey } from "../starting/new-task.js";
import { RestoreOffer } from "../starting/restore.js";
import { bold, dim, type Line, span } from "../text/line.js";
import { paragraph } from "../text/wrap.js";
import { agentTable, firstRunView } from "../views/first-run.js";
import { homeView } from "../views/home.js";
import { GROUP_LOOKS } from "../views/rows.js";
import { warningLine, warningsOf } from "../views/warning.js";
import { answerKeys, awayKey } from "./answer-keys.js";
import { fullPage } from "./full.js";
import { goKey } from "./go-key.js";
import { historyPage } from "./history.js";
import { replyKey } from "./reply-key.js";
import { changesKey, nextKeys, sessionKeys } from "./session-keys.js";
import { setupPage } from "./setup.js";
import { turnKeys } from "./turn-keys.js";
import { usagePage } from "./usage.js";

/** Another program may wipe the hooks at any time. */
const SURVEY_MS = 10_000;
const PAGE_STEP = 10;
const MOST_DISMISSED = 50;

function filterLine(selection: Selection): Line[] {
  if (!selection.isFiltered) return [];
  const parts = [selection.text && `"${selection.text}"`, selection.group && GROUP_LOOKS[selection.group].count];
  const count = `${selection.listed().length} of ${selection.all().length}`;
  return [
    [
      span(` filter: ${parts.filter(Boolean).join(", ")}`, { colour: "magenta" }),
      dim(`  ${count}  `),
      bold("Esc"),
      dim(" clears"),
    ],
  ];
}

function listKeys(app: App): Binding[] {
  const { selection } = app;
  const setText = (text: string): void => {
    selection.text = text;
  };
  function nextGroup(): void {
    const present = GROUPS.filter((group) => selection.all().some((session) => groupOf(session) === group));
    selection.group = present[selection.group ? present.indexOf(selection.group) + 1 : 0];
  }
  function toggleSort(): void {
    selection.sort = selection.sort === "time" ? "name" : "time";
    app.say(`Sorted by ${selection.sort}, within each group.`);
  }
  const askFilter = (): void =>
    app.ask(
      textPrompt({ label: "/", verb: "keep", initial: selection.text, onChange: setText, onCancel: () => setText("") }),
    );
  return [
    { keys: MOVE_KEYS, run: ({ key }) => selection.moveBy(stepOf(key, PAGE_STEP)) },
    { keys: [..."123456789"], run: ({ key }) => selection.moveTo(Number(key) - 1) },
    { keys: ["/"], hint: ["/", "filter"], run: askFilter },
    { keys: ["f"], run: nextGroup },
    { keys: ["tab"], run: toggleSort },
    { keys: ["escape"], run: () => Object.assign(selection, { text: "", group: undefined }) },
  ];
}

/** The list; or, while there is nothing to list and no agent is connected, the first run. */
export function homePage(app: App): Page {
  const { selection, feed } = app;
  const restoreOffer = new RestoreOffer(app);
  let top = 0;
  let surveyed: { survey: Survey; at: number; hasSnapshot: boolean } | undefined;
  let dismissed: string[] | undefined;

  function survey(): Survey | undefined {
    const { hasSnapshot } = feed;
    const { setup } = app.options;
    const isStale = surveyed?.hasSnapshot !== hasSnapshot || performance.now() - surveyed.at > SURVEY_MS;
    if (setup && isStale) surveyed = { survey: setup.survey(selection.all()), at: performance.now(), hasSnapshot };
    return surveyed?.survey;
  }

  function warning(): string | undefined {
    const found = survey();
    if (!found) return undefined;
    dismissed ??= app.options.setup?.dismissed?.read() ?? [];
    return warningsOf(found, selection.all()).find((each) => !dismissed?.includes(each));
  }

  function dismiss(): void {
    const words = warning() ?? "";
    dismissed = [...(dismissed ?? []), words].slice(-MOST_DISMISSED);
    app.options.setup?.dismissed?.write(dismissed);
  }

  const isFirstRun = (): boolean =>
    (survey()?.agents.every(({ connected, problems }) => !connected && problems.length === 0) ?? false) &&
    selection.hasHeardOfNone;

  function emptyLines(width: number): Line[] {
    const found = survey();
    if (selection.isFiltered) return [[], [dim(" No session matches.")]];
    return [
      [],
      ...paragraph("Start an agent in any terminal, and it appears here.", width - 1, 1),
      [],
      ...(found ? agentTable(found, width) : []),
    ];
  }

  function body(area: Area): ReturnType<Page["body"]> {
    const found = survey();
    if (!feed.hasSnapshot) return [];
    if (found && isFirstRun()) return firstRunView(found, selection.all(), area.width, area.height);
    const words = warning();
    const notes = [
      ...restoreOffer.lines(area.width),
      ...(words ? [warningLine(words, area.width)] : []),
      ...filterLine(selection),
    ];
    const session = selection.current();
    if (!session) return [...notes, ...emptyLines(area.width)];
    const view = homeView(selection, session, top, { ...area, height: area.height - notes.length });
    top = view.top;
    return { lines: [...notes, ...view.lines], shown: view.shown };
  }

  function bindings(): Binding[] {
    const { setup, demo, history } = app.options;
    const needsSetup = survey()?.agents.some(({ found, connected }) => found && !connected) || isFirstRun();
    const openSetup = (): void => setup && app.open(setupPage(app, setup, () => (surveyed = undefined)));
    const setupKey = when(setup, { keys: ["s"], hint: needsSetup ? ["s", "set up"] : undefined, run: openSetup });
    const pastKeys = when(
      history,
      { keys: ["H"], hint: ["H", "history"], isMinor: true, run: () => app.open(historyPage(app)) },
      { keys: ["U"], hint: ["U", "usage"], isMinor: true, run: () => app.open(usagePage(app)) },
    );
    if (isFirstRun())
      return [
        ...setupKey,
        ...pastKeys,
        ...when(demo, { keys: ["d"], hint: ["d", "demo"], run: () => demo && app.handOver(demo) }),
      ];
    const session = selection.current();
    const openFull = (): void => app.open(fullPage(app));
    return [
      ...restoreOffer.bindings(),
      ...when(!selection.isFiltered && warning(), { keys: ["escape"], run: dismiss }),
      ...answerKeys(app, openFull),
      ...goKey(app, session),
      ...when(session, { keys: [" "], hint: ["Space", "view"], run: openFull }),
      ...changesKey(app, session),
      ...nextKeys(app),
      ...replyKey(app, session),
      ...turnKeys(app, session),
      awayKey(app),
      ...sessionKeys(app, session),
      ...when(selection.all().length > 0 || selection.isFiltered, ...listKeys(app)),
      ...setupKey,
      ...newTaskKey(app),
      ...pastKeys,
      ...when(app.options.isDemo, { keys: [..."HUcO"], run: () => app.say("The demo leaves that out. q quits it.") }),
    ];
  }

  return { body, bindings, followsCursor: true };
}
