import { AWAY_WORDS, SENT_WORDS } from "@fleet/presentation";
import { type Answer, FleetError, oneLine } from "@fleet/protocol";
import { ACT_DEADLINE_MS } from "@fleet/protocol/internal";
import { MAY_BE_HELD } from "../held-keys.js";
import type { Press } from "../keys.js";
import type { ShownRequest } from "../on-screen.js";
import { type App, type Binding, ONLY_RECORDINGS, when } from "../page.js";
import { textPrompt } from "../prompts.js";
import { alwaysPage } from "./always.js";
import { questionsPage } from "./questions.js";

async function send(app: App, shown: ShownRequest, answer: Answer): Promise<void> {
  const { sessionId: session, request } = shown;
  try {
    await app.connection().call("answer", { session, request: request.id, answer, from: "dashboard" }, ACT_DEADLINE_MS);
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    // Name the request in the error, since another one may be on screen by now.
    throw new FleetError(`${oneLine(request.summary, 40)}: ${error.message}`, { hint: error.hint });
  }
  const { name, requests = [] } = app.selection.withId(session) ?? {};
  const asksMore = requests.some(({ id, sent }) => id !== request.id && sent === null);
  if (!asksMore && app.moveOn(session)) app.say(`${name}: ${SENT_WORDS[answer.type]}`, "good");
  else app.say(SENT_WORDS[answer.type], "good", shown);
}

function whyNot({ refusal, forms }: ShownRequest["request"], key: string): string {
  if (key === "N" && forms.includes("deny")) return "Its agent takes no note this way. Press n to deny without one.";
  if (key === "Y" && forms.includes("allow")) return "fleet has no rule to save for this. Press y to allow it once.";
  return refusal ?? "fleet can't give that answer from here. Enter goes to its terminal.";
}

/** `y`, `Y`, `n`, `N` and `M`, for the request on screen. `showMore` is what `y` does while some of it hasn't been seen. */
export function answerKeys(app: App, showMore: () => void): Binding[] {
  const { onScreen, heldKeys } = app;
  const { shown, mode } = onScreen;
  if (!shown || shown.request.sent !== null) return [];
  const { forms, kind, effect, always, modes = [] } = shown.request;
  const deliberate =
    (act: () => unknown) =>
    ({ inBurst }: Press) => {
      if (inBurst) return;
      if (heldKeys.mayBeHeld) return app.say(MAY_BE_HELD, undefined, shown);
      if (onScreen.hasSettled) return act();
      app.say("That request has only just appeared on screen, or changed. Look, and press again.", undefined, shown);
    };
  const approval = { type: "allow", mode: mode?.id, revision: effect?.revision } as const;
  const allow = deliberate(() => send(app, shown, approval));
  const askAlways = deliberate(
    () => always && app.open(alwaysPage(app, always, () => send(app, shown, { ...approval, always: always.rule }))),
  );
  const readOn = ({ inBurst }: Press): unknown => inBurst || heldKeys.isRepeating || showMore();
  const askNote = (): void =>
    app.ask(
      textPrompt({
        label: "Note:",
        verb: kind === "plan" ? "send back" : "deny",
        onSubmit: (note) => send(app, shown, { type: "deny", note }),
      }),
    );
  const choose = (): void =>
    app.open(questionsPage(app, shown, (answers) => send(app, shown, { type: "choose", answers })));
  const [yes, no] =
    kind === "plan" ? [mode ? `approve, then ${mode.label}` : "approve", "send back"] : ["allow once", "deny"];
  return [
    ...when(forms.includes("allow"), { keys: ["y"], hint: ["y", yes], run: shown.isWhole ? allow : readOn }),
    ...when(modes.length > 1, { keys: ["M"], hint: ["M", "mode"], run: () => onScreen.chooseNextMode() }),
    ...when(forms.includes("choose"), { keys: ["y"], hint: ["y", "answer"], run: choose }),
    ...when(forms.includes("deny"), {
      keys: ["n"],
      hint: ["n", no],
      run: deliberate(() => send(app, shown, { type: "deny" })),
    }),
    ...when(forms.includes("note"), {
      keys: ["N"],
      hint: ["N", "with a note"],
      isMinor: true,
      run: deliberate(askNote),
    }),
    ...when(always && forms.includes("allow"), {
      keys: ["Y"],
      hint: ["Y", "always"],
      isMinor: true,
      run: shown.isWhole ? askAlways : readOn,
    }),
    {
      keys: ["y", "Y", "n", "N"],
      run: ({ key }) =>
        app.options.isDemo ? app.say(ONLY_RECORDINGS) : app.say(whyNot(shown.request, key), "bad", shown),
    },
  ];
}

export function awayKey(app: App): Binding {
  async function toggle(): Promise<void> {
    const on = !app.feed.isAway;
    await app.connection().call("away", { on });
    app.say(AWAY_WORDS[on ? "on" : "off"]);
  }
  return {
    keys: ["a"],
    hint: app.feed.isAway ? ["a", "I'm back"] : undefined,
    run: ({ inBurst }) => inBurst || toggle(),
  };
}
