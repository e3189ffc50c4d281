import { takesReply } from "@fleet/presentation";
import type { Session } from "@fleet/protocol";
import { editExternally } from "../editor/external.js";
import { replyPrompt } from "../editor/reply-prompt.js";
import type { App, Binding } from "../page.js";

const SEND_DEADLINE_MS = 20_000;

function askForReply(app: App, session: Session, initial: string): void {
  const { id, name } = session;
  const keep = (text: string): unknown => app.drafts.set(id, text);
  async function send(text: string): Promise<void> {
    // What was typed is not lost if this fails: the next `r` starts from it.
    keep(text);
    if (text.trim() === "") return;
    app.say(`Sending to ${name}…`);
    await app.connection().call("send", { session: id, text, from: "dashboard" }, SEND_DEADLINE_MS);
    if (app.drafts.get(id) === text) app.drafts.delete(id);
    if (app.sentReplies.at(-1) !== text) app.sentReplies.push(text);
    app.say(`${name} has started on it.`, "good");
  }
  const onEditExternally = (text: string): Promise<void> =>
    app.handOver(async () => {
      keep(text);
      await editExternally(text)
        .then(keep)
        .finally(() => askForReply(app, session, app.drafts.get(id) ?? ""));
    });
  app.ask(
    replyPrompt({
      label: `To ${name}:`,
      initial,
      history: app.sentReplies,
      onSubmit: send,
      onKeep: keep,
      onEditExternally,
    }),
  );
}

/** `quote` is added to the draft, as the start of the reply. */
export function replyKey(app: App, session: Session | undefined, quote = ""): Binding[] {
  if (!session || !takesReply(session)) return [];
  const draft = app.drafts.get(session.id) ?? "";
  const initial = draft.endsWith(quote) ? draft : [draft, quote].filter(Boolean).join(" ");
  return [{ keys: ["r"], hint: ["r", "reply"], run: () => askForReply(app, session, initial) }];
}
