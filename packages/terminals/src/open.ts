import { systemProcesses } from "@fleet/system";
import { innermost } from "./locate.js";
import type { Opener } from "./terminal.js";
import { tmuxWindows } from "./tmux/windows.js";

/** How to open a tab in the terminal that this process runs in. Undefined where that terminal doesn't allow it. */
export function openerHere(): Opener | undefined {
  const here = { env: process.env, pid: process.pid };
  const found = innermost(here);
  if (found && found.terminal.kind !== "tmux" && process.env.TMUX_PANE)
    return found.terminal.opener?.({ ...here, id: found.id });
  // Ancestry decides, since a popup has no pane, and an editor that was started in a pane keeps its variables.
  const server = Number(process.env.TMUX?.split(",").at(-2));
  if (server && systemProcesses.lineage(process.pid).some(({ pid }) => pid === server)) return tmuxWindows;
  return found?.terminal.opener?.({ ...here, id: found.id });
}
