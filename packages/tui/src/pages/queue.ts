import { duration, timeAhead } from "@fleet/presentation";
import type { QueuedPrompt, Session } from "@fleet/protocol";
import { ACT_DEADLINE_MS } from "@fleet/protocol/internal";
import { MOVE_KEYS, stepOf } from "../keys.js";
import { type App, type Page, when } from "../page.js";
import { Scroller } from "../scroller.js";
import { bold, dim, gap, indented, type Line } from "../text/line.js";
import { paragraph, verbatim } from "../text/wrap.js";
import { askForReply } from "./reply-key.js";

function promptLines(
  { at, text, isHandedOver }: QueuedPrompt,
  isSelected: boolean,
  width: number,
  now: number,
): Line[] {
  const about = `queued ${duration(now - at)} ago${isHandedOver ? ", and handed to the agent" : ""}`;
  return [[isSelected ? bold("❯") : gap(1), gap(1), dim(about)], ...indented(verbatim(text, width - 3), 2), []];
}

/** The prompts that wait for a session, in the order in which they go. */
export function queuePage(app: App, session: Session): Page {
  const { id, name } = session;
  const scroller = new Scroller();
  let prompts: QueuedPrompt[] | undefined;
  let loadedFor: Session | undefined | null = null;
  let cursor: string | undefined;
  const chosen = (): QueuedPrompt | undefined => prompts?.find((prompt) => prompt.id === cursor) ?? prompts?.[0];

  async function load(): Promise<void> {
    prompts = await app.connection().call("queue", { session: id });
  }
  function move(step: number): void {
    const all = prompts ?? [];
    const index = all.findIndex(({ id }) => id === chosen()?.id);
    cursor = all[Math.max(0, Math.min(all.length - 1, index + step))]?.id;
  }
  async function remove(prompt: QueuedPrompt): Promise<void> {
    await app.connection().call("unqueue", { session: id, prompt: prompt.id, from: "dashboard" });
    await load();
  }
  async function edit(prompt: QueuedPrompt): Promise<void> {
    await remove(prompt);
    askForReply(app, session, [app.drafts.of(id), prompt.text].filter(Boolean).join("\n"));
  }
  async function resume(): Promise<void> {
    await app.connection().call("resume", { session: id, from: "dashboard" }, ACT_DEADLINE_MS);
    app.say(`The queue of ${name} goes on.`, "good");
  }

  return {
    title: () => [bold(name), gap(2), dim("queue")],
    body({ width, height, now }) {
      if (loadedFor !== app.selection.withId(id)) {
        loadedFor = app.selection.withId(id);
        app.attempt(load);
      }
      if (!prompts) return [];
      const { held, notBefore: reset } = prompts[0] ?? {};
      if (prompts.length === 0) return [[], [dim(" No prompt waits. A reply to a session at work waits here.")]];
      const head = held
        ? paragraph(`${held} The queue waits for your word.`, width - 1, 1, { colour: "yellow" })
        : paragraph(
            `${reset ? `The first goes at ${timeAhead(reset, now)}, when the limit resets. ` : ""}Each goes when the turn before it is over.`,
            width - 1,
            1,
            { dim: true },
          );
      const blocks = prompts.map((prompt) => promptLines(prompt, prompt === chosen(), width, now));
      const index = prompts.findIndex(({ id }) => id === chosen()?.id);
      const top = blocks.slice(0, index).flat().length;
      scroller.reveal(top, top + (blocks[index]?.length ?? 0));
      return [...head, [], ...scroller.view(blocks.flat(), width, height - head.length - 1)];
    },
    bindings() {
      const prompt = chosen();
      if (!prompt) return [{ keys: ["Q"], run: app.back }];
      return [
        ...when(prompt.held, { keys: ["s"], hint: ["s", "send them"], run: ({ inBurst }) => inBurst || resume() }),
        { keys: ["r"], hint: ["r", "take back and edit"], run: () => edit(prompt) },
        {
          keys: ["d"],
          hint: ["d", "remove"],
          run: ({ inBurst }) => inBurst || app.heldKeys.isRepeating || remove(prompt),
        },
        { keys: MOVE_KEYS, run: ({ key }) => move(stepOf(key, 5)) },
        { keys: ["Q"], run: app.back },
      ];
    },
  };
}
