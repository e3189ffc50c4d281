import { hostname } from "node:os";
import { accountLimits, clockTime, limitWords } from "@fleet/presentation";
import type { Size } from "./display.js";
import type { App, Page } from "./page.js";
import { dim, gap, type Line, lineWidth, rule, span } from "./text/line.js";
import { footer, type Hint, header } from "./views/bars.js";
import { DIVIDER, padded } from "./views/home.js";

export interface FrameParts {
  page: Page;
  isHome: boolean;
  /** A prompt's lines take the footer's place. */
  prompt: Line[] | undefined;
  notice: Line[];
}

const HOST = hostname().split(".")[0] ?? "";

function topLine(app: App, page: Page, { width, height }: Size, now: number): Line {
  const marks = [app.options.isDemo && "DEMO", app.feed.isAway && "AWAY"].filter(Boolean).join(" ");
  const badge = marks ? [span(` ${marks} `, { colour: "magenta", inverse: true, bold: true })] : [];
  const lead = [gap(1), ...badge, gap(badge.length)];
  if (page.title) return [...lead, ...page.title({ width: width - lineWidth(lead) - 1, height, now })];
  const { channels } = app.feed;
  const notes = app.options.isDemo
    ? ["recorded sessions"]
    : [...(channels.length > 0 ? [`alerts: ${channels.join(", ")}`] : []), HOST];
  // Notes are dropped from the left, so the fullest account stays longest.
  const limits = accountLimits(app.selection.all(), now).map((each) => limitWords(each, now, 1));
  return header(app.selection.all(), badge, [...notes, ...limits.reverse(), clockTime(now)], width);
}

/** A horizontal rule, with a junction at the column where the neighbouring line has the divider. */
function ruleMeeting(neighbour: Line = [], junction: string, width: number): Line {
  if (!neighbour.includes(DIVIDER)) return rule(width);
  const column = lineWidth(neighbour.slice(0, neighbour.indexOf(DIVIDER)));
  return [...rule(column), dim(junction), ...rule(width - column - 1)];
}

/** Puts a page between the header and the footer. Rules are drawn where there is room for them. */
export function frameLines(app: App, { page, isHome, prompt, notice }: FrameParts, size: Size): Line[] {
  const { width, height } = size;
  const now = Date.now();
  const hasRuleAbove = height >= 28 || (!isHome && height >= 18);
  // A notice replaces the lower rule before it takes more room, so that the page seldom moves.
  const room = height - 1 - Number(hasRuleAbove) - (notice.length || Number(height >= 18)) - (prompt?.length ?? 1);
  const drawn = page.body({ width, height: Math.max(1, room), now });
  const { lines, shown } = Array.isArray(drawn) ? { lines: drawn, shown: undefined } : drawn;
  app.onScreen.note(shown);
  const body = padded(lines, room);
  const above = [topLine(app, page, size, now), ...(hasRuleAbove ? [ruleMeeting(body[0], "┬", width)] : [])];
  const between = notice.length > 0 || height < 18 ? notice : [ruleMeeting(body.at(-1), "┴", width)];
  const hints = page
    .bindings()
    .toSorted((a, b) => Number(a.isMinor ?? false) - Number(b.isMinor ?? false))
    .flatMap(({ hint }) => (hint ? [hint] : []));
  const always: Hint[] = isHome ? [["?", "help"], ...(width < 60 ? [] : [["q", "quit"] as const])] : [["Esc", "back"]];
  return [...above, ...body, ...between, ...(prompt ?? [footer(hints, always, width)])];
}
