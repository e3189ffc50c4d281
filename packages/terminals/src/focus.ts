import { oneLine } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { innermost } from "./locate.js";
import { terminalVariables } from "./processes.js";
import { isMissing } from "./run.js";
import { type Arrival, nowhere, type OuterTerminal, type Target, type Variables } from "./terminal.js";

function explain(error: unknown, terminal: string): string {
  const { path, stderr, killed } = error as { path?: string; stderr?: string; killed?: boolean };
  if (isMissing(error)) return `put \`${path}\` on your PATH`;
  return killed ? `${terminal} doesn't answer` : `${terminal} says "${oneLine(stderr || messageOf(error), 100)}"`;
}

/** `passed` lists the clients visited so far, to stop a loop when two multiplexers are attached inside each other. */
function outerOf(passed: readonly number[]): OuterTerminal {
  const onward =
    <T>(step: (target: Target, outer: OuterTerminal) => Promise<T | undefined>) =>
    async (pid: number) =>
      passed.includes(pid) ? undefined : step({ pid, env: terminalVariables(pid) }, outerOf([...passed, pid]));
  return { focus: onward(focusWithin), isInView: onward(viewWithin) };
}

async function focusWithin(target: Target, outer: OuterTerminal): Promise<Arrival | undefined> {
  const found = innermost(target);
  return found?.terminal
    .focus({ ...target, id: found.id }, outer)
    .catch((error: unknown) => nowhere(explain(error, found.terminal.name)));
}

async function viewWithin(target: Target, outer: OuterTerminal): Promise<boolean | undefined> {
  const found = innermost(target);
  return found?.terminal.isInView?.({ ...target, id: found.id }, outer).catch(() => undefined);
}

/** Brings a process's pane to the front, through every terminal around it, and says how far it got. Never rejects. */
export async function focus(target: Target): Promise<Arrival> {
  const arrival = await focusWithin(target, outerOf([]));
  return arrival ?? nowhere("its terminal is unknown, so start it in tmux or another that fleet knows");
}

/** True only where the user is known to be looking at the pane that has these variables. */
export async function isInView(env: Variables): Promise<boolean> {
  return (await viewWithin({ env }, outerOf([]))) === true;
}
