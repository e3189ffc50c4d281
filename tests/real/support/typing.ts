import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fleet } from "../../support/cli.js";
import { journal } from "../../support/hooks.js";
import { until } from "../../support/until.js";
import type { Driver } from "./drivers/driver.js";
import { observedStage } from "./state-table.js";

const CONFIG = ".config/claude-code-fleet/config.json";

/** An agent in tmux, under an observer whose commands may act. No plugin finds that observer, so only keys reach it. */
export async function typingStage(driver: Driver) {
  const stage = await observedStage();
  const { scratch, observer } = stage;
  const configure = (more = {}) => scratch.write(CONFIG, JSON.stringify({ control: { enabled: true }, ...more }));
  configure();
  writeFileSync(observer.paths.pluginKey, "{}");
  const agent = await stage.start(driver);
  const session = async () => (await observer.list())[0];

  /**
   * Holds up the observer's next tmux call that has `word` in it, while `meanwhile` changes the pane. With `after`,
   * only a call that follows one with that word counts.
   */
  async function before<T>(word: string, act: () => Promise<T>, meanwhile: () => unknown, after = ""): Promise<T> {
    const tmux = execFileSync("sh", ["-c", "command -v tmux"], { env: scratch.env, encoding: "utf8" }).trim();
    const folder = mkdtempSync(join(scratch.root, "gate-"));
    const [armed, held] = [join(folder, "armed"), join(folder, "held")];
    const script = [
      `case "$*" in *'${after}'*) : >'${armed}';; esac`,
      `case "$*" in *'${word}'*) [ -e '${armed}' ] && mkdir '${held}' && while [ -e '${held}' ]; do sleep 0.02; done;; esac`,
      `exec '${tmux}' "$@"`,
    ];
    scratch.program("tmux.new", script.join("\n"));
    renameSync(join(scratch.bin, "tmux.new"), join(scratch.bin, "tmux"));
    const acting = act();
    await until(`tmux to be asked to ${word}`, () => existsSync(held));
    rmSync(join(scratch.bin, "tmux"));
    await meanwhile();
    rmSync(folder, { recursive: true });
    return acting;
  }

  return {
    ...stage,
    agent,
    session,
    configure,
    before,
    fleet: (...args: string[]) => fleet(scratch, args),
    made: (file: string) => existsSync(join(stage.project, file)),
    journalled: (name: string) => journal(scratch).filter(({ event }) => event === name),
    async idle() {
      await expect.poll(async () => (await session())?.state).toMatch(/idle|failed/);
      await agent.waitUntilIdle();
    },
  };
}

export type TypingStage = Awaited<ReturnType<typeof typingStage>>;

export const refusedFor = (why: RegExp, code = 1) => ({ code, stderr: expect.stringMatching(why) });
