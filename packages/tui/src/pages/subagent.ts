import type { Session } from "@fleet/protocol";
import { ConversationView } from "../conversation/view.js";
import type { App, Page } from "../page.js";
import { bold, dim, gap } from "../text/line.js";

/** A conversation whose subagents open as pages of their own. */
export function conversationOf(app: App, session: Session, subagent?: string): ConversationView {
  return new ConversationView(app, session.id, subagent, (id) => app.open(subagentPage(app, session, id)));
}

function subagentPage(app: App, session: Session, subagent: string): Page {
  const view = conversationOf(app, session, subagent);
  const current = (): Session => app.selection.withId(session.id) ?? session;
  return {
    title: () => [bold(current().name), gap(2), dim("a subagent")],
    body: (area) => view.lines(current(), area),
    bindings: () => [...view.bindings(), { keys: [" "], run: app.back }],
  };
}
