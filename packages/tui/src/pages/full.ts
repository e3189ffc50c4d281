import { nextRequest, requestHeading, taskOf, usageWords } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";
import type { ConversationView } from "../conversation/view.js";
import { identityOf } from "../on-screen.js";
import { type App, type Area, ONLY_RECORDINGS, type Page, when } from "../page.js";
import { Scroller } from "../scroller.js";
import { bold, dim, gap, indented, type Line, span, spread } from "../text/line.js";
import { reasonLines, requestLines } from "../text/request.js";
import { paragraph } from "../text/wrap.js";
import { firstRequest, stateLabel } from "../views/detail.js";
import { answerKeys, awayKey } from "./answer-keys.js";
import { goKey } from "./go-key.js";
import { replyKey } from "./reply-key.js";
import { changesKey, nextKeys, sessionKeys } from "./session-keys.js";
import { conversationOf } from "./subagent.js";
import { turnKeys } from "./turn-keys.js";

function requestBody(session: Session, request: OpenRequest, width: number, isDemo = false): Line[] {
  const refusal = isDemo ? ONLY_RECORDINGS : request.refusal;
  return indented(
    [
      [span(requestHeading(request), { colour: "yellow", bold: true })],
      [],
      ...requestLines(request, session.cwd, width),
      ...reasonLines(request, width),
      ...(refusal ? [[], ...paragraph(refusal, width, 0, { dim: true })] : []),
      ...(session.prompt
        ? [[], ...paragraph(`You asked: ${session.prompt}`, width, 0, { dim: true }).slice(0, 3)]
        : []),
    ],
    1,
  );
}

function howAnswered({ terminal }: Session, { by }: OpenRequest): string {
  const where = terminal?.kind === "tmux" ? `tmux ${terminal.label}` : "its terminal";
  if (by === "hook" || by === "channel") return `Also open in ${where}. The first answer wins.`;
  if (by === "away") return "Its own prompt is hidden while you are away.";
  return by === "key" ? `Answered by a key in ${where}.` : "";
}

/** The selected session's request in full, or its conversation. */
export function fullPage(app: App): Page {
  const { selection } = app;
  let wantsConversation = false;
  // A long diff is laid out once, and each request starts with its own scroll position.
  let sheet: { key: string; scroller: Scroller; lines?: Line[] } | undefined;
  let conversation: ConversationView | undefined;
  let unseen: { turn: string; since: number; isMarked?: boolean } | undefined;

  // While the user searches, `n` means the next match, so a new request must not take the screen.
  const showsRequest = (session: Session): boolean =>
    session.requests.length > 0 && !wantsConversation && !conversation?.isSearching;

  /** A turn that ends while the page stands open counts as seen only after a key, since the user may have left. */
  function markIfRead(session: Session, view: ConversationView, isJustOpened: boolean): void {
    if (session.seen || (session.state !== "idle" && session.state !== "failed")) return;
    const turn = `${session.id} ${session.since}`;
    if (unseen?.turn !== turn) unseen = { turn, since: isJustOpened ? 0 : performance.now() };
    if (unseen.isMarked || app.pressedAt < unseen.since || !view.showsEndOf(session)) return;
    unseen.isMarked = true;
    app.attempt(() => app.connection().call("mark", { session: session.id, as: "Seen" }));
  }

  function body(area: Area): ReturnType<Page["body"]> {
    const { width, height } = area;
    const session = selection.current();
    const isJustOpened = conversation?.sessionId !== session?.id;
    if (!session) return [];
    if (!conversation || isJustOpened) conversation = conversationOf(app, session);
    if (!showsRequest(session)) {
      const lines = conversation.lines(session, area);
      markIfRead(session, conversation, isJustOpened);
      return lines;
    }
    const request = firstRequest(session, selection.detailOf(session));
    if (!request) return [];
    // A changed file or a new width gives other lines, so the user must page through them again before allowing.
    const key = [identityOf({ sessionId: session.id, request }), request.sent, request.refusal, width].join();
    if (sheet?.key !== key) sheet = { key, scroller: new Scroller() };
    sheet.lines ??= requestBody(session, request, width - 2, app.options.isDemo);
    const lines = sheet.scroller.view(sheet.lines, width, height, [dim(` ${howAnswered(session, request)}`)]);
    return { lines, shown: { sessionId: session.id, request, isWhole: sheet.scroller.hasShownAll } };
  }

  return {
    title({ width, now }) {
      const session = selection.current();
      if (!session) return [dim("That session has gone.")];
      const { requests, name, tool, model } = session;
      const kind = showsRequest(session) ? nextRequest(session)?.kind.toUpperCase() : undefined;
      const lead = kind
        ? [
            span(`${kind}${requests.length > 1 ? ` 1 of ${requests.length}` : ""}`, { colour: "yellow", bold: true }),
            gap(2),
          ]
        : [];
      const agent = kind || width < 60 ? tool : [tool, model, ...usageWords(session)].filter(Boolean).join(" · ");
      const task = taskOf(session);
      const named = [
        ...(width < 60 ? [] : lead),
        bold(name),
        gap(2),
        ...(task ? [span(task), gap(2)] : []),
        dim(agent),
      ];
      return spread(named, [stateLabel(session, now)], width);
    },
    body,
    followsCursor: true,
    bindings() {
      const session = selection.current();
      const isRequest = session !== undefined && showsRequest(session);
      const toggle = (): void => {
        wantsConversation = isRequest;
        if (!isRequest) conversation?.endSearch();
      };
      function showMore(): void {
        sheet?.scroller.showUnseen();
        app.say("There was more to see. At its end, wait two seconds, and y allows it.");
      }
      return [
        ...answerKeys(app, showMore),
        ...replyKey(app, session),
        ...turnKeys(app, session),
        ...when(session?.requests.length && !isRequest, { keys: ["t"], hint: ["t", "request"], run: toggle }),
        ...((isRequest ? sheet?.scroller : conversation)?.bindings() ?? []),
        ...changesKey(app, session),
        ...goKey(app, session),
        ...nextKeys(app),
        ...when(isRequest, { keys: ["t"], hint: ["t", "conversation"], run: toggle }),
        ...sessionKeys(app, session).map((binding) => ({ ...binding, isMinor: true })),
        awayKey(app),
        { keys: [" "], run: app.back },
      ];
    },
  };
}
