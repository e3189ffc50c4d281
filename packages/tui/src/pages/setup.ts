import { FleetError } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import type { Problem, SetupActions, SetupChange } from "../options.js";
import { type App, type Page, when } from "../page.js";
import { Scroller } from "../scroller.js";
import { bold, dim, gap, type Line, span } from "../text/line.js";
import { shortPath } from "../text/path.js";
import { diffLines } from "../text/request.js";
import { paragraph } from "../text/wrap.js";

interface Outcome {
  label: string;
  words: string;
  isGood: boolean;
  problems: Problem[];
}

const problemOf = (error: unknown): Problem => ({
  problem: messageOf(error),
  remedy: (error instanceof FleetError && error.hint) || "",
});

function changeLines({ label, file, diff, notes }: SetupChange, width: number): Line[] {
  return [
    [gap(1), bold(label), dim(`  ${shortPath(file)}`)],
    ...notes.flatMap((note) => paragraph(note, width - 1, 1, { colour: "yellow" })),
    ...diffLines(diff, width - 1),
  ];
}

function outcomeLines({ label, words, isGood, problems }: Outcome, width: number): Line[] {
  const mark = span(isGood ? " ✓ " : " ! ", { colour: isGood ? "green" : "yellow", bold: true });
  const steps = problems.flatMap(({ problem, remedy }) => [
    ...paragraph(problem, width - 1, 3),
    ...(remedy ? paragraph(remedy, width - 1, 3, { colour: "yellow" }) : []),
  ]);
  return [[], [mark, bold(label), dim(`  ${words}`)], ...steps];
}

/** Shows each change to an agent's settings, asks, applies it, and lists what is left for the user to do. */
export function setupPage(app: App, setup: SetupActions, onClose: () => void): Page {
  const outcomes: Outcome[] = [];
  let queue: SetupChange[] = [];
  let isBusy = true;
  let scroller = new Scroller();

  async function apply({ label, apply: write }: SetupChange): Promise<void> {
    try {
      const problems = await write();
      const isGood = problems.length === 0;
      outcomes.push({
        label,
        isGood,
        problems,
        words: isGood ? "connected; a test event arrived" : "one more step is yours",
      });
    } catch (error) {
      outcomes.push({ label, isGood: false, problems: [problemOf(error)], words: "not connected" });
    }
  }

  /** A file that needs no change needs no question. */
  async function advance(first: () => unknown): Promise<void> {
    isBusy = true;
    try {
      await first();
      while (queue[0]?.diff === "") await apply(queue.shift() as SetupChange);
    } finally {
      scroller = new Scroller();
      isBusy = false;
    }
  }

  const answer = (agrees: boolean) => () => {
    const change = queue.shift() as SetupChange;
    return advance(() =>
      agrees
        ? apply(change)
        : outcomes.push({ label: change.label, isGood: false, problems: [], words: "left as it was" }),
    );
  };

  app.attempt(() => advance(async () => (queue = await setup.plan())));
  return {
    title: () => [
      bold("Set up"),
      gap(3),
      dim(queue[0] && !isBusy ? `change ${outcomes.length + 1} of ${outcomes.length + queue.length}` : ""),
    ],
    body({ width, height }) {
      if (isBusy) return [[], [dim(" Working…")]];
      if (queue[0])
        return scroller.view(changeLines(queue[0], width), width, height, [
          span(" Make this change?", { bold: true, colour: "yellow" }),
        ]);
      const closing =
        outcomes.length > 0 ? "Agents that are running may need a restart." : "No agent was found on this machine.";
      return scroller.view(
        [
          ...outcomes.flatMap((outcome) => outcomeLines(outcome, width)),
          [],
          ...paragraph(closing, width - 1, 1, { dim: true }),
        ],
        width,
        height,
      );
    },
    bindings: () => [
      ...when(
        !isBusy && queue[0],
        {
          keys: ["y"],
          hint: ["y", "yes"],
          run: ({ inBurst }) => inBurst || app.heldKeys.isRepeating || answer(true)(),
        },
        { keys: ["n"], hint: ["n", "skip"], run: answer(false) },
      ),
      ...when(!isBusy && !queue[0], { keys: ["enter"], hint: ["Enter", "done"], run: app.back }),
      ...scroller.bindings(),
    ],
    close: onClose,
  };
}
