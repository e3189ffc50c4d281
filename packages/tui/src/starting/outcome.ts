import { copyToClipboard } from "../clipboard.js";
import type { StartMeans, StartOutcome } from "../options.js";
import type { App } from "../page.js";
import type { Prompt } from "../prompts.js";
import { paragraph } from "../text/wrap.js";
import { footer, type Hint } from "../views/bars.js";

type NoTab = Extract<StartOutcome, { type: "no-tab" }>;

function noTabPrompt(app: App, { command, canDetach }: NoTab, detach: () => unknown): Prompt {
  function copy(): void {
    copyToClipboard(command);
    app.say("Asked your terminal to copy the command. Paste it into a new tab.");
  }
  const hints: Hint[] = [...(canDetach ? [["t", "start in a detached tmux session"] as const] : []), ["c", "copy"]];
  return {
    lines: (width) => [
      ...paragraph("fleet can't open a tab in this terminal. This command does it in any other:", width - 1, 1, {
        colour: "yellow",
      }),
      ...paragraph(command, width - 1, 3).slice(0, 4),
      footer(hints, [["Esc", "cancel"]], width),
    ],
    onKey({ key, inBurst }) {
      if (key === "escape") return () => {};
      if (!inBurst) return key === "c" ? copy : key === "t" && canDetach ? detach : undefined;
    },
  };
}

/** Tries a start in a tab, and offers the other ways where there can be none. `onOutcome` gets any other outcome. */
export async function attemptStart(
  app: App,
  progress: string,
  start: (means: StartMeans) => Promise<StartOutcome>,
  onOutcome: (outcome: Exclude<StartOutcome, NoTab>) => unknown,
  isDetached = false,
): Promise<unknown> {
  app.say(progress);
  const outcome = await start({ connection: app.connection(), handOver: app.handOver, isDetached });
  if (outcome.type !== "no-tab") return onOutcome(outcome);
  app.unsay(progress);
  app.ask(noTabPrompt(app, outcome, () => attemptStart(app, progress, start, onOutcome, true)));
}
