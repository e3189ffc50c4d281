import { mkdirSync } from "node:fs";
import { run } from "../../support/cli.js";
import type { Scratch } from "../../support/scratch.js";
import { attachAgent } from "./agent.js";
import type { Driver } from "./drivers/driver.js";
import { createGate } from "./gate.js";
import { linkAgents } from "./installed-agents.js";
import { startModel } from "./model/server.js";
import type { Step } from "./model/steps.js";
import { openPty } from "./pty.js";
import { createTmux } from "./tmux.js";

export type Stage = Awaited<ReturnType<typeof createStage>>;

interface Launch {
  /** @default the stage's project */
  cwd?: string;
  env?: Record<string, string>;
  /** Added to the driver's command line. */
  args?: string[];
}

/** The real agents, a scripted model and a tmux server in a scratch home. All end with that home. */
export async function createStage(scratch: Scratch) {
  linkAgents(scratch);
  const model = await startModel();
  scratch.defer(model.close);
  const tmux = createTmux(scratch);
  const project = scratch.path("project");
  mkdirSync(project, { recursive: true });

  /** Readies the home for an agent in `cwd`, and returns the variables that point it at the model. */
  function prepare(driver: Driver, cwd = project) {
    mkdirSync(cwd, { recursive: true });
    return driver.prepare({ scratch, modelUrl: model.url, cwd });
  }

  return {
    scratch,
    model,
    tmux,
    project,
    prepare,
    gate: (name?: string, cwd = project) => createGate(cwd, name),

    /** Runs one turn with no terminal, to its end. */
    headless(driver: Driver, prompt: string, steps: Step[], { cwd = project, env, args = [] }: Launch = {}) {
      model.script(prompt, steps);
      const [command, ...argv] = [...driver.headless(prompt), ...args];
      return run(scratch, command, argv, { cwd, env: { ...prepare(driver, cwd), ...env } });
    },

    /** Starts the agent in a new pane, and resolves once it takes input. */
    start(driver: Driver, { cwd = project, env, args = [] }: Launch = {}) {
      const pane = tmux.openPane({ cwd, env: { ...prepare(driver, cwd), ...env } });
      pane.run([...driver.interactive, ...args]);
      return attachAgent(driver, pane, model);
    },

    /** The same on a plain pty, with no tmux. */
    async startPlainly(driver: Driver, { cwd = project, env, args = [] }: Launch = {}) {
      const pane = await openPty(scratch, { cwd, env: { ...prepare(driver, cwd), ...env } });
      pane.run([...driver.interactive, ...args]);
      return attachAgent(driver, pane, model);
    },
  };
}
