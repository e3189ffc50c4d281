import { FleetError } from "@fleet/protocol";
import { CANCEL } from "../forms/dialog.js";
import { formDialog, type Values } from "../forms/form.js";
import type { StartActions, StartMeans, StartOutcome } from "../options.js";
import { type App, type Binding, when } from "../page.js";
import { bold } from "../text/line.js";
import { shortPath } from "../text/path.js";
import { folderCompletions, isFolder, typedFolder } from "./folders.js";
import { attemptStart } from "./outcome.js";

type Form = Values<"cwd" | "agent" | "worktree" | "prompt">;

/** What was typed for a task that has not started, after Esc or a failure. */
const drafts = new WeakMap<App, Form>();

function openForm(app: App, starts: StartActions): void {
  const { agents, agent, folders } = starts.choices();
  if (agents.length === 0)
    throw new FleetError("No agent is on the PATH.", { hint: "Install one, or add its folder to the PATH." });
  const inUse = app.selection.all().flatMap(({ cwd, host }) => (host === null && cwd && isFolder(cwd) ? cwd : []));
  const suggestions = [...new Set([...folders, typedFolder("."), ...inUse])].map(shortPath);
  const draft = drafts.get(app);
  const form = formDialog<keyof Form>(
    [
      {
        name: "cwd",
        label: "Folder",
        initial: draft?.cwd ?? suggestions[0],
        suggestions,
        completions: folderCompletions,
        check: ({ cwd }) => (cwd.trim() && isFolder(typedFolder(cwd)) ? undefined : `There is no folder "${cwd}".`),
      },
      { name: "agent", label: "Agent", options: agents, initial: draft?.agent ?? agent },
      { name: "worktree", label: "Worktree", initial: draft?.worktree, placeholder: "none; name a branch to make one" },
      { name: "prompt", label: "Prompt", initial: draft?.prompt, placeholder: "none", isMultiline: true },
    ],
    { verb: "start" },
  );

  function leave(values: Form | typeof CANCEL): unknown {
    app.back();
    const draft = form.values();
    drafts.set(app, draft);
    if (values === CANCEL) return;
    const task = { ...values, cwd: typedFolder(values.cwd), worktree: values.worktree.trim() || undefined };
    async function start(means: StartMeans): Promise<StartOutcome> {
      // The user may begin the next task while this one starts.
      drafts.delete(app);
      let outcome: StartOutcome | undefined;
      try {
        outcome = await starts.start(task, means);
        return outcome;
      } finally {
        if (outcome?.type !== "opened") drafts.set(app, draft);
      }
    }
    return attemptStart(
      app,
      `Starting ${task.agent}…`,
      start,
      (outcome) => outcome.type === "opened" && app.say(outcome.message, "good"),
    );
  }

  // The form's last line has its keys, and takes the footer's place.
  app.open({
    title: () => [bold("New task")],
    body: ({ width, height }) => [[], ...form.lines({ width: width - 1, height }).slice(0, -1)],
    bindings: () => [],
  });
  app.ask({
    lines: (width) =>
      form
        .lines({ width, height: 24 })
        .slice(-1)
        .map((line) => line.slice(1)),
    onKey(press) {
      const result = form.onKey(press);
      return result && (() => leave(result));
    },
  });
}

export function newTaskKey(app: App): Binding[] {
  const { starts } = app.options;
  return when(starts, {
    keys: ["c"],
    hint: ["c", "new task"],
    isMinor: app.selection.all().length > 0,
    run: () => starts && openForm(app, starts),
  });
}
