import { nextRequest, requestHeading } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";
import { identityOf } from "../on-screen.js";
import { type App, type Area, type Page, when } from "../page.js";
import { Scroller } from "../scroller.js";
import { historyLines, setting, whereabouts } from "../text/history.js";
import { bold, dim, gap, type Line, span, spread } from "../text/line.js";
import { reasonLines, requestLines } from "../text/request.js";
import { paragraph } from "../text/wrap.js";
import { firstRequest, stateLabel } from "../views/detail.js";
import { answerKeys, awayKey, replyKey } from "./answer-keys.js";
import { goKey } from "./go-key.js";
import { nextKeys, sessionKeys } from "./session-keys.js";

const indented = (lines: readonly Line[]): Line[] => lines.map((line) => [gap(1), ...line]);

function requestBody(session: Session, request: OpenRequest, width: number): Line[] {
  return indented([
    [span(requestHeading(request), { colour: "yellow", bold: true })],
    [],
    ...requestLines(request, session.cwd, width),
    ...reasonLines(request, width),
    ...(request.refusal ? [[], ...paragraph(request.refusal, width, 0, { dim: true })] : []),
    ...(session.prompt ? [[], ...paragraph(`You asked: ${session.prompt}`, width, 0, { dim: true }).slice(0, 3)] : []),
  ]);
}

function howAnswered({ terminal }: Session, { by }: OpenRequest): string {
  const where = terminal?.kind === "tmux" ? `tmux ${terminal.label}` : "its terminal";
  if (by === "hook") return `Also open in ${where}. The first answer wins.`;
  if (by === "away") return "Its own prompt is hidden while you are away.";
  return by === "key" ? `Answered by a key in ${where}.` : "";
}

/** The selected session's request in full, or its turns. */
export function fullPage(app: App): Page {
  const { selection } = app;
  let wantsTurns = false;
  // A long diff is laid out once, and each request or session starts with its own scroll position.
  let sheet: { key: string; scroller: Scroller; lines?: Line[] } | undefined;

  function sheetFor(key: string, start: "start" | "end"): NonNullable<typeof sheet> {
    if (sheet?.key !== key) sheet = { key, scroller: new Scroller(start) };
    return sheet;
  }

  function body({ width, height, now }: Area): ReturnType<Page["body"]> {
    const session = selection.current();
    const detail = selection.detailOf(session);
    if (!session || !detail) return [];
    const request = wantsTurns ? undefined : firstRequest(session, detail);
    if (!request) {
      const facts = [[dim(whereabouts(detail))], [dim(setting(detail))]];
      const lines = indented([...facts, ...historyLines(detail, now, width - 2)]);
      return sheetFor(session.id, "end").scroller.view(lines, width, height);
    }
    // A changed file or a new width gives other lines, so the user must page through them again before allowing.
    const key = [identityOf({ sessionId: session.id, request }), request.sent, request.refusal, width].join();
    const current = sheetFor(key, "start");
    current.lines ??= requestBody(session, request, width - 2);
    const lines = current.scroller.view(current.lines, width, height, [dim(` ${howAnswered(session, request)}`)]);
    return { lines, shown: { sessionId: session.id, request, isWhole: current.scroller.hasShownAll } };
  }

  return {
    title({ width, now }) {
      const session = selection.current();
      if (!session) return [dim("That session has gone.")];
      const { requests, name, tool } = session;
      const kind = wantsTurns ? undefined : nextRequest(session)?.kind.toUpperCase();
      const lead = kind
        ? [
            span(`${kind}${requests.length > 1 ? ` 1 of ${requests.length}` : ""}`, { colour: "yellow", bold: true }),
            gap(2),
          ]
        : [];
      return spread([...(width < 60 ? [] : lead), bold(name), gap(2), dim(tool)], [stateLabel(session, now)], width);
    },
    body,
    bindings() {
      const session = selection.current();
      const toggle = (): void => {
        wantsTurns = !wantsTurns;
      };
      function showMore(): void {
        sheet?.scroller.showUnseen();
        app.say("There was more to see. It can be allowed once all of it has been shown.");
      }
      return [
        ...answerKeys(app, showMore),
        ...(sheet?.scroller.bindings() ?? []),
        ...goKey(app, session),
        ...nextKeys(app),
        ...when(session?.requests.length, { keys: ["t"], hint: ["t", wantsTurns ? "request" : "turns"], run: toggle }),
        ...replyKey(app, session),
        ...sessionKeys(app, session),
        awayKey(app),
        { keys: [" "], run: app.back },
      ];
    },
  };
}
