import type { Session } from "@fleet/protocol";
import type { Area } from "../page.js";
import type { Selection } from "../selection.js";
import { dim, fit, gap, type Line, rule } from "../text/line.js";
import { bottomDetail, type DetailView, sideDetail } from "./detail.js";
import { listView } from "./list.js";

const SIDE_BY_SIDE_WIDTH = 110;
const WIDEST_DETAIL = 80;
const DETAIL_STEP = 3;

export const DIVIDER = dim("│ ");

export const padded = (lines: readonly Line[], height: number): Line[] =>
  Array.from({ length: Math.max(0, height) }, (_, row) => lines[row] ?? []);

/** The list, with the selected session's detail beside it or under it. */
export function homeView(
  selection: Selection,
  session: Session,
  top: number,
  area: Area,
): DetailView & { top: number } {
  const { width, height, now } = area;
  const list = { sessions: selection.listed(), selected: session.id, top, now };
  const about = { session, detail: selection.detailOf(session), now };

  if (width >= SIDE_BY_SIDE_WIDTH) {
    const detailWidth = Math.min(WIDEST_DETAIL, Math.floor(width * 0.42));
    const listWidth = width - detailWidth - 3;
    const left = listView({ ...list, width: listWidth, height });
    const right = sideDetail({ ...about, width: detailWidth, height });
    const lines = padded(left.lines, height).map((line, row) => [
      ...fit(line, listWidth),
      DIVIDER,
      ...(right.lines[row] ?? []),
    ]);
    return { lines, shown: right.shown, top: left.top };
  }

  const leastDetail = height < 17 ? 2 : Math.min(10, Math.floor(height / 4));
  const above = listView({ ...list, width, height: height - leastDetail - 1 });
  // In steps, so that the detail doesn't move each time that a group comes or goes.
  const spare = Math.floor((height - leastDetail - 1 - above.lines.length) / DETAIL_STEP) * DETAIL_STEP;
  const detailHeight = leastDetail + Math.max(0, spare);
  const listHeight = height - detailHeight - 1;
  const below = bottomDetail({ ...about, width: width - 2, height: detailHeight });
  const margin = gap(detailHeight > 3 ? 1 : 0);
  const lines = [...padded(above.lines, listHeight), rule(width), ...below.lines.map((line) => [margin, ...line])];
  return { lines, shown: below.shown, top: above.top };
}
