import { commandQuestion, type ReplyPlan, receiptWords, replyPlan, takesReply } from "@fleet/presentation";
import { FleetError, type PromptTiming, type Session } from "@fleet/protocol";
import { ACT_DEADLINE_MS, isSlashCommand } from "@fleet/protocol/internal";
import { editExternally } from "../editor/external.js";
import { replyPrompt } from "../editor/reply-prompt.js";
import { type App, type Binding, explain, ONLY_RECORDINGS } from "../page.js";
import { confirmation } from "../prompts.js";

async function send(
  app: App,
  { id, name }: Session,
  text: string,
  when: PromptTiming,
  isCommand = false,
): Promise<void> {
  app.say(`Sending to ${name}…`);
  const call = { session: id, text, when, isCommand, from: "dashboard" } as const;
  try {
    const receipt = await app.connection().call("prompt", call, ACT_DEADLINE_MS);
    app.say(receiptWords(name, receipt), receipt.held ? undefined : "good");
  } catch (error) {
    throw new FleetError(explain(error), { hint: "Your text is kept: r opens it, and Enter goes to the terminal." });
  }
  app.drafts.noteSent(id, text);
  // A queued reply leaves an open request as it is.
  if (app.selection.withId(id)?.state !== "waiting") app.moveOn(id);
}

/** Opens the editor. The reply waits for `before`, such as an interrupt that is under way. */
export function askForReply(
  app: App,
  session: Session,
  initial = app.drafts.of(session.id),
  before?: Promise<unknown>,
): void {
  const { id, name } = session;
  const keep = (text: string): void => app.drafts.keep(id, text);
  function plan(text: string): ReplyPlan {
    const now = app.selection.withId(id);
    return now ? replyPlan(now, app.selection.detailOf(now), text) : { words: "That session has gone." };
  }
  async function submit(text: string, when: PromptTiming): Promise<void> {
    // What was typed is not lost if this fails: the next `r` starts from it.
    keep(text);
    if (text.trim() === "") return;
    if (isSlashCommand(text) && app.selection.withId(id)?.actions?.includes("command")) {
      const run = (): Promise<void> => send(app, session, text, "now", true);
      return app.ask(confirmation(commandQuestion(name, text), run, () => askForReply(app, session)));
    }
    if (before) await before;
    await send(app, session, text, before && plan(text).when === "now" ? "now" : when);
  }
  const onEditExternally = (text: string): Promise<void> =>
    app.handOver(async () => {
      keep(text);
      await editExternally(text)
        .then(keep)
        .finally(() => askForReply(app, session));
    });
  const history = app.drafts.sent;
  app.ask(
    replyPrompt({ label: `To ${name}:`, initial, history, plan, onSubmit: submit, onKeep: keep, onEditExternally }),
  );
}

/** `quote` is added to the draft, as the start of the reply. */
export function replyKey(app: App, session: Session | undefined, quote = ""): Binding[] {
  if (!session) return [];
  const open = (): void => {
    const draft = app.drafts.of(session.id);
    askForReply(app, session, draft.endsWith(quote) ? draft : [draft, quote].filter(Boolean).join(" "));
  };
  const hint = takesReply(session) ? (["r", "reply"] as const) : undefined;
  return [
    {
      keys: ["r"],
      hint,
      isMinor: session.state === "waiting",
      run: app.options.isDemo ? () => app.say(ONLY_RECORDINGS) : open,
    },
  ];
}
