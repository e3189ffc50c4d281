import type { Session } from "@fleet/protocol";
import type { App, Page } from "../page.js";
import { Scroller } from "../scroller.js";
import { evidenceLines, setting, whereabouts } from "../text/history.js";
import { bold, dim, gap, indented } from "../text/line.js";

/** Where a session runs, and why fleet believes its state. */
export function evidencePage(app: App, { id, name }: Session): Page {
  const scroller = new Scroller();
  return {
    title: () => [bold(name), gap(2), dim(id)],
    body({ width, height }) {
      const detail = app.selection.detailOf(app.selection.withId(id));
      const lines = detail
        ? [[dim(whereabouts(detail))], [dim(setting(detail))], ...evidenceLines(detail, width - 2)]
        : [];
      return scroller.view(indented(lines, 1), width, height);
    },
    bindings: () => [...scroller.bindings(), { keys: ["e"], run: app.back }],
  };
}
