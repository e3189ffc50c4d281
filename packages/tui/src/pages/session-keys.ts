import type { Session } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import { type App, type Binding, when } from "../page.js";
import { confirmation, textPrompt } from "../prompts.js";
import { changesPage } from "./changes.js";
import { evidencePage } from "./evidence.js";
import { peekPage } from "./peek.js";

function askToStop(app: App, { id, name, tool, pid }: Session): void {
  app.ask(
    confirmation(`Quit the agent of ${name} (${tool}, pid ${pid})?`, async () => {
      app.say(`Stopping ${name}…`);
      await app.connection().call("stop", { session: id });
      app.say(`Stopped ${name}.`, "good");
    }),
  );
}

function askForTitle(app: App, { id, title }: Session): void {
  const rename = (text: string): Promise<null> => app.connection().call("rename", { session: id, title: text });
  app.ask(
    textPrompt({ label: "Name:", verb: "rename", initial: title, onSubmit: (text) => text === title || rename(text) }),
  );
}

export const changesKey = (app: App, session: Session | undefined): Binding[] =>
  session
    ? [
        {
          keys: ["D"],
          hint: session.changes?.files ? ["D", "changes"] : undefined,
          run: () => app.open(changesPage(app, session)),
        },
      ]
    : [];

/** What can be done to a session, from the list and from its full view. */
export function sessionKeys(app: App, session: Session | undefined): Binding[] {
  if (!session) return [];
  const { id, state, seen, muted, terminal, pid } = session;
  const isLive = !hasEnded(session);
  const mark = (as: "Seen" | "Mute" | "Unmute") => () => app.connection().call("mark", { session: id, as });
  return [
    ...when(isLive && terminal?.kind === "tmux", {
      keys: ["p"],
      hint: ["p", "peek"],
      run: () => app.open(peekPage(app, session)),
    }),
    ...when(!seen && state !== "offline", { keys: ["m"], hint: ["m", "mark seen"], run: mark("Seen") }),
    ...when(isLive, { keys: ["z"], hint: ["z", muted ? "unmute" : "mute"], run: mark(muted ? "Unmute" : "Mute") }),
    ...when(isLive && pid !== null, { keys: ["d"], hint: ["d", "quit agent"], run: () => askToStop(app, session) }),
    { keys: ["R"], run: () => askForTitle(app, session) },
    { keys: ["e"], run: () => app.open(evidencePage(app, session)) },
  ];
}

export function nextKeys({ selection }: App): Binding[] {
  const hasOther = selection.needing().some(({ id }) => id !== selection.current()?.id);
  return when(
    hasOther,
    { keys: ["]"], hint: ["]", "next"], run: () => selection.moveToNeed(1) },
    { keys: ["["], run: () => selection.moveToNeed(-1) },
  );
}
