import { choiceNames, type Opened, Starter, usualAgent } from "@fleet/profiles";
import { detachedTmux } from "@fleet/terminals/internal";
import type { Starts } from "@fleet/web";
import { allAdapters, paths, startContext } from "../../shared/context.js";

const told = ({ id, message, notes }: Opened): { id: string; message: string } => ({
  id,
  message: [message, ...notes].join(" "),
});

/** The observer has no terminal of its own, so the page's sessions go into tmux. */
export const pageStarts: Starts = {
  agents: () => [...new Set([usualAgent(startContext()) ?? [], choiceNames(paths, allAdapters())].flat())],
  async start(connection, task) {
    const starter = new Starter(startContext(), connection);
    return told(await starter.start(task, starter.inTab(detachedTmux)));
  },
  async resume(connection, id) {
    const starter = new Starter(startContext(), connection);
    const outcome = await starter.resume(await starter.find(id), {}, starter.inTab(detachedTmux));
    return "alive" in outcome ? { id: outcome.alive.id, message: "It is still running." } : told(outcome.result);
  },
};
