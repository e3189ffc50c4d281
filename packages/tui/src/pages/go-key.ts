import type { Session } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import { type App, type Binding, when } from "../page.js";
import { jumpTo, resume } from "../starting/resume.js";

/** Enter: it goes to the session's terminal, or resumes one that has ended. It never answers anything. */
export function goKey(app: App, session: Session | undefined): Binding[] {
  if (!session) return [];
  const { id, state, terminal } = session;
  if (hasEnded(session) && app.options.starts)
    return [
      {
        keys: ["enter"],
        hint: ["Enter", "resume"],
        run: ({ inBurst }) => inBurst || app.heldKeys.isRepeating || resume(app, id),
      },
    ];
  return when(state !== "offline", {
    keys: ["enter"],
    hint: terminal ? ["Enter", "go"] : undefined,
    run: () => jumpTo(app, id),
  });
}
