import { accountLimits, limitWords, usageNotes } from "@fleet/presentation";
import type { UsageGrouping, UsageReport } from "@fleet/protocol";
import { USAGE_GROUPINGS } from "@fleet/protocol/internal";
import { HistoryReading } from "../history-reading.js";
import type { App, Page } from "../page.js";
import { Scroller } from "../scroller.js";
import { bold, dim, gap, indented, type Line } from "../text/line.js";
import { usageTable } from "../text/usage.js";
import { paragraph } from "../text/wrap.js";

const PERIODS = [
  { words: "last 30 days", days: 30 },
  { words: "last 7 days", days: 7 },
  { words: "today", days: 0 },
  { words: "all that is kept", days: undefined },
];

function midnightBefore(days: number): number {
  const date = new Date();
  date.setDate(date.getDate() - days);
  return date.setHours(0, 0, 0, 0);
}

export function usagePage(app: App): Page {
  let scroller = new Scroller();
  let [grouping, period] = [0, 0];
  let shown: { report: UsageReport; by: UsageGrouping; table?: { width: number; lines: Line[] } } | undefined;
  const reading = new HistoryReading(app, load);
  const by = (): UsageGrouping => USAGE_GROUPINGS[grouping % USAGE_GROUPINGS.length] ?? "day";

  async function load(): Promise<void> {
    const days = PERIODS[period % PERIODS.length]?.days;
    const query = { by: by(), since: days === undefined ? undefined : midnightBefore(days) };
    const report = await reading.history?.usage(query);
    // On a screen, today belongs at the top.
    shown = report && {
      by: query.by,
      report: query.by === "day" ? { ...report, rows: report.rows.toReversed() } : report,
    };
    scroller = new Scroller();
  }

  function choose(...choice: [grouping: number, period: number]): Promise<void> {
    [grouping, period] = choice;
    return load();
  }

  return {
    title: () => [
      bold("Usage"),
      gap(2),
      dim(`by ${by() === "tool" ? "agent" : by()}, ${PERIODS[period % PERIODS.length]?.words}`),
    ],
    body({ width, height, now }) {
      if (!shown) return reading.lines(width);
      if (shown.table?.width !== width)
        shown.table = { width, lines: indented(usageTable(shown.report, shown.by, width - 2), 1) };
      const [heading = [], ...rest] = shown.table.lines;
      const limits = accountLimits(app.selection.all(), now).flatMap((each) =>
        paragraph(limitWords(each, now), width - 1, 1),
      );
      const notes = usageNotes(shown.report).flatMap((note) => paragraph(note, width - 1, 1, { dim: true }));
      const head = [...limits, ...(limits.length > 0 ? [[]] : []), heading, ...rest.slice(-1)];
      return [...head, ...scroller.view([...rest.slice(0, -1), [], ...notes], width, height - head.length)];
    },
    bindings: () => [
      { keys: ["tab"], hint: ["Tab", "group by"], run: () => choose(grouping + 1, period) },
      { keys: ["p"], hint: ["p", "period"], run: () => choose(grouping, period + 1) },
      ...scroller.bindings(),
      { keys: ["U"], run: app.back },
    ],
    close: () => reading.close(),
  };
}
