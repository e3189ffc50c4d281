import type { App } from "../page.js";
import { textPrompt } from "../prompts.js";
import { typedFolder } from "./folders.js";
import { attemptStart } from "./outcome.js";

export async function jumpTo(app: App, sessionId: string): Promise<void> {
  if (!app.options.jump) return app.say("These sessions have no terminal to go to.");
  const { reached, message, quit } = await app.options.jump(app.connection(), sessionId, app.handOver);
  if (quit) app.quit();
  app.say(message, reached === "nowhere" ? "bad" : undefined);
}

/** Opens a session that has ended, or goes to it if it is alive after all. */
export async function resume(app: App, sessionId: string, cwd?: string): Promise<unknown> {
  const { starts } = app.options;
  if (!starts) return app.say("These sessions can't be resumed.");
  return attemptStart(
    app,
    "Resuming…",
    (means) => starts.resume(sessionId, cwd, means),
    (outcome) => {
      if (outcome.type === "alive") return jumpTo(app, outcome.session.id);
      app.say(outcome.message, outcome.type === "opened" ? "good" : "bad");
      const onSubmit = (text: string): unknown => text.trim() && resume(app, sessionId, typedFolder(text));
      if (outcome.type === "folder-gone") app.ask(textPrompt({ label: "Resume in folder:", verb: "resume", onSubmit }));
    },
  );
}
