import type { Session } from "@fleet/protocol";
import { ConversationView } from "../conversation/view.js";
import type { App, Page } from "../page.js";
import { bold, dim, gap } from "../text/line.js";

/** A conversation whose subagents open as pages of their own. */
export function conversationOf(app: App, sessionId: string, subagent?: string): ConversationView {
  return new ConversationView(app, sessionId, subagent, (id) => app.open(subagentPage(app, sessionId, id)));
}

function subagentPage(app: App, sessionId: string, subagent: string): Page {
  const view = conversationOf(app, sessionId, subagent);
  const session = (): Session | undefined => app.selection.withId(sessionId);
  return {
    title: () => [bold(session()?.name ?? "That session has gone."), gap(2), dim("a subagent")],
    body(area) {
      const current = session();
      return current ? view.lines(current, area) : [];
    },
    bindings: () => [...view.bindings(), { keys: [" "], run: app.back }],
  };
}
