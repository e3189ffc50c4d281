import { interruptWords } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { ACT_DEADLINE_MS } from "@fleet/protocol/internal";
import type { App, Binding } from "../page.js";
import { queuePage } from "./queue.js";
import { askForReply } from "./reply-key.js";

function interrupt(app: App, session: Session, isOffered: boolean): Promise<void> {
  const interrupted = app
    .connection()
    .call("interrupt", { session: session.id, from: "dashboard" }, ACT_DEADLINE_MS)
    .then(({ note }) => app.say(interruptWords(session, note), note ? undefined : "good"));
  // The editor opens at once, or the first letters of the user's next words would be taken as keys.
  if (isOffered) askForReply(app, session, undefined, Promise.allSettled([interrupted]));
  return interrupted;
}

/** `x` interrupts the turn, and `Q` shows the prompts that wait for its end. */
export function turnKeys(app: App, session: Session | undefined): Binding[] {
  if (!session) return [];
  const isOffered = session.actions?.includes("interrupt") ?? false;
  return [
    { keys: ["Q"], hint: session.queued ? ["Q", "queue"] : undefined, run: () => app.open(queuePage(app, session)) },
    {
      keys: ["x"],
      hint: isOffered ? ["x", "interrupt"] : undefined,
      isMinor: session.state === "waiting",
      run: ({ inBurst }) => inBurst || interrupt(app, session, isOffered),
    },
  ];
}
