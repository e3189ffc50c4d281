import { existsSync } from "node:fs";
import { join } from "node:path";
import { choiceNames, FolderGone, findChoice, recentChoices, type Start, Starter, usualAgent } from "@fleet/profiles";
import { copiesOnPath, readJson, shellWord, unlessUnavailable, writeJson } from "@fleet/system";
import { detachedTmux, openerHere } from "@fleet/terminals/internal";
import type { HandOver, StartActions, StartOutcome } from "@fleet/tui";
import * as z from "zod";
import { allAdapters, paths, startContext } from "../../shared/context.js";

const offeredFile = join(paths.home, "restore-offered.json");

const commandLine = (...words: (string | undefined)[]): string =>
  ["fleet", ...words.flatMap((word) => (word ? shellWord(word) : []))].join(" ");

const noTab = (command: string): StartOutcome => ({
  type: "no-tab",
  command,
  canDetach: copiesOnPath("tmux", process.env).length > 0,
});

/** A profile's key command may ask for a password, so it gets the terminal until the start has been planned. */
async function lendingTerminal<T>(
  name: string | null,
  handOver: HandOver,
  work: (planned: () => void) => Promise<T>,
): Promise<T> {
  const asks =
    name !== null &&
    choiceNames(paths, allAdapters()).includes(name) &&
    findChoice(paths, allAdapters(), name).profile?.apiKeyCommand;
  if (!asks) return work(() => {});
  return new Promise((resolve, reject) => {
    handOver(() => new Promise((giveBack) => void work(giveBack).finally(giveBack).then(resolve, reject)));
  });
}

const runner =
  (starter: Starter, opener: typeof detachedTmux, planned: () => void) =>
  async (start: Start): Promise<StartOutcome> => {
    planned();
    const { message, notes } = await starter.inTab(opener)(start);
    return { type: "opened", message: [message, ...notes].join(" ") };
  };

export const startActions: StartActions = {
  choices: () => ({
    agents: choiceNames(paths, allAdapters()),
    agent: usualAgent(startContext()),
    folders: recentChoices(paths).folders.filter((folder) => existsSync(folder)),
  }),

  async start(task, { connection, handOver, isDetached }) {
    const opener = isDetached ? detachedTmux : openerHere();
    const { agent, prompt, cwd, worktree } = task;
    if (!opener) return noTab(commandLine("new", agent, prompt, `--cwd=${cwd}`, worktree && `--worktree=${worktree}`));
    const starter = new Starter(startContext(), connection);
    return lendingTerminal(agent, handOver, (planned) => starter.start(task, runner(starter, opener, planned)));
  },

  async resume(id, cwd, { connection, handOver, isDetached }) {
    const opener = isDetached ? detachedTmux : openerHere();
    const starter = new Starter(startContext(), connection);
    const session = await starter.find(id);
    const offerCommand = async (): Promise<StartOutcome> => noTab(commandLine("resume", id, cwd && `--cwd=${cwd}`));
    try {
      const outcome = await lendingTerminal(session.profile, handOver, (planned) =>
        starter.resume(session, { cwd }, opener ? runner(starter, opener, planned) : offerCommand),
      );
      return "alive" in outcome ? { type: "alive", session: outcome.alive } : outcome.result;
    } catch (error) {
      if (error instanceof FolderGone) return { type: "folder-gone", message: error.message };
      throw error;
    }
  },

  lost: (connection) => new Starter(startContext(), connection).lost(),

  async newlyLost(connection) {
    const [offeredAt, now] = [z.number().catch(0).parse(readJson(offeredFile)), Date.now()];
    const lost = await new Starter(startContext(), connection).lost(offeredAt);
    unlessUnavailable(() => writeJson(offeredFile, now));
    return lost;
  },

  restorePlace: () => (openerHere() ?? detachedTmux).place,
  restore: (sessions, connection) =>
    new Starter(startContext(), connection).restore(sessions, openerHere() ?? detachedTmux),
};
