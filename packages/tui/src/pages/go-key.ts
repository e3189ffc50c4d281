import type { Session } from "@fleet/protocol";
import type { App, Binding } from "../page.js";

/** Enter: it goes to the session's terminal, and never answers anything. */
export function goKey(app: App, session: Session | undefined): Binding[] {
  if (!session || session.state === "offline") return [];
  async function go(id: string): Promise<void> {
    if (!app.options.jump) return app.say("These sessions have no terminal to go to.");
    const { reached, message, quit } = await app.options.jump(app.connection(), id, app.handOver);
    if (quit) app.quit();
    app.say(message, reached === "nowhere" ? "bad" : undefined);
  }
  return [{ keys: ["enter"], hint: session.terminal ? ["Enter", "go"] : undefined, run: () => go(session.id) }];
}
