import type { Dialog, Driver } from "./drivers/driver.js";
import type { Model } from "./model/server.js";
import type { Step } from "./model/steps.js";
import type { Pane } from "./pane.js";
import { isAlive, processTree } from "./processes.js";

export type Agent = Awaited<ReturnType<typeof attachAgent>>;

/** Waits for the agent in `pane` to take input, and returns what a user can do with it. */
export async function attachAgent(driver: Driver, pane: Pane, model: Model) {
  const { screen } = driver;
  await (driver.passStartup?.(pane) ?? pane.waitFor(screen.input));
  const { pid } = await pane.until("the agent's process", () =>
    processTree(pane.pid).find(({ argv }) => driver.argv.test(argv)),
  );
  const inputLine = () => pane.text().match(screen.input)?.[0] ?? "";
  const exited = () => pane.until("the agent to exit", () => !isAlive(pid));
  let lastPrompt: string | undefined;
  const modelCalls = () => model.requests.filter(({ prompt }) => prompt === lastPrompt).length;

  async function submit(line: string) {
    await pane.waitFor(screen.input);
    // Typed at this speed, the Enter that follows would count as a line break within a paste.
    pane.paste(line);
    const isTyped = () => inputLine().includes(line);
    await pane.until("the line to be typed", isTyped);
    if (driver.runsTopSuggestion && line.startsWith("/"))
      await pane.waitFor(new RegExp(`> ${line}\\W+${line.slice(1)} `));
    await pane.pressUntil("Enter", "the line to be sent", () => !isTyped());
  }

  async function choose(dialog: Dialog, key: string) {
    await pane.waitFor(screen[dialog]);
    const calls = modelCalls();
    // The next dialog can take this one's place between two looks, but not without a call to the model.
    await pane.pressUntil(
      key,
      `the ${dialog} dialog to close`,
      () => !pane.shows(screen[dialog]) || modelCalls() > calls,
    );
  }

  return {
    driver,
    pane,
    /** The agent itself, not its launcher. With a daemon, the terminal's client. */
    pid,
    /** Sends a prompt of one short line, which the model answers with `steps`. */
    async prompt(text: string, steps: Step[] = []) {
      model.script(text, steps);
      lastPrompt = text;
      await submit(text);
    },
    /** Sends a line that is not meant for the model, such as a slash command. */
    submit,
    waitForInput: () => pane.waitFor(screen.input),
    waitUntilIdle: () => pane.until("the turn to end", () => pane.shows(screen.input) && !pane.shows(screen.busy)),
    waitForDialog: (dialog: Dialog) => pane.waitFor(screen[dialog]),
    approve: () => choose("permission", "Enter"),
    deny: () => choose("permission", driver.keys?.deny ?? "Escape"),
    /** Takes the first option. */
    answer: () => choose("question", "Enter"),
    approvePlan: () => choose("plan", driver.keys?.approvePlan ?? "Enter"),
    /** Stopped before its first word, Copilot leaves the prompt in the input box. */
    async interrupt() {
      const { confirmInterrupt } = driver;
      await pane.waitFor(screen.busy);
      if (confirmInterrupt) await pane.pressUntil("Escape", "a first Esc", () => pane.shows(confirmInterrupt));
      await pane.pressUntil(driver.keys?.interrupt ?? "Escape", "the turn to stop", () => !pane.shows(screen.busy));
    },
    async enterPlanMode() {
      await pane.waitFor(screen.input);
      await pane.pressUntil("BTab", "plan mode", () => pane.shows(screen.planMode));
    },
    clear: () => submit(driver.clearCommand ?? "/clear"),
    async quit() {
      // A pane that holds only the agent closes with it, and can then no longer be read.
      await submit(driver.quitCommand).catch((error) => {
        if (isAlive(pid)) throw error;
      });
      await exited();
    },
    async kill(signal: NodeJS.Signals = "SIGKILL") {
      process.kill(pid, signal);
      await exited();
    },
  };
}
