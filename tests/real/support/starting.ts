import { expect } from "vitest";
import { fleet } from "../../support/cli.js";
import { fleetOk } from "../../support/observer.js";
import { attachAgent } from "./agent.js";
import type { Driver } from "./drivers/index.js";
import { observedStage } from "./state-table.js";

/** A stage on which commands may open windows, and are run as from a pane of its tmux server. */
export async function startingStage() {
  const stage = await observedStage();
  const { scratch, tmux, observer } = stage;
  await fleetOk(scratch, ["config", "set", "control.enabled", "true", "--yes"]);
  const inPane = () => {
    const { id } = tmux.openPane();
    return { TMUX: `${tmux.socket},${tmux.command("display-message", "-p", "#{pid}")},0`, TMUX_PANE: id };
  };
  let terminal = inPane();
  const command = (args: string[], env = {}) =>
    fleet(scratch, args, { cwd: stage.project, env: { ...terminal, ...env } });
  const rowOf = async (selector: string) => observer.call("find", { selector });

  return {
    ...stage,
    command,
    rowOf,
    /** After the server was killed. */
    restartTmux() {
      terminal = inPane();
    },
    /** Runs `fleet new` or `fleet resume` for an agent, and returns the selector that it has printed. */
    async open(driver: Driver, words: string[], env = {}) {
      const result = await command([...words, "--", ...driver.interactive.slice(1)], {
        ...stage.prepare(driver),
        ...env,
      });
      expect(result, result.stderr).toMatchObject({ code: 0, stderr: expect.not.stringContaining("heard") });
      return result.stdout.trim();
    },
    async attach(driver: Driver, selector: string) {
      await expect.poll(async () => (await rowOf(selector)).terminal).not.toBeNull();
      return attachAgent(driver, tmux.paneWith((await rowOf(selector)).terminal.id), stage.model);
    },
    /** All the text of the request that a prompt led to. */
    sentWith: (prompt: string) => JSON.stringify(stage.model.requests.find((each) => each.prompt === prompt)?.body),
  };
}
