import { innermost } from "./locate.js";
import type { Variables } from "./terminal.js";
import { tmuxCaller } from "./tmux/clients.js";
import { showOnClients } from "./tmux/messages.js";
import { paneAddress } from "./tmux/panes.js";

/** Where the user was when they started this process. */
export interface Caller {
  /** Whether that is the pane which has these variables. */
  isAt(env: Variables): boolean;
  /** Set in a tmux key binding or popup, where printed text is lost: shows it in the status line. */
  tell?: (text: string) => Promise<void>;
}

/** For a caller outside tmux. Any tmux variables that it has are inherited and stale. */
function isSamePane(env: Variables): boolean {
  const here = innermost({ env: process.env, pid: process.pid });
  const there = innermost({ env });
  if (!here?.id || here.terminal.kind === "tmux" || here.terminal !== there?.terminal || here.id !== there.id)
    return false;
  const { scope } = here.terminal;
  return !scope || (env[scope] !== undefined && env[scope] === process.env[scope]);
}

export async function findCaller(): Promise<Caller> {
  const caller = await tmuxCaller();
  if (!caller) return { isAt: isSamePane };
  const { socket, paneId, client } = caller;
  return {
    isAt(env) {
      const pane = paneAddress(env);
      return pane?.socket === socket && pane.id === (paneId ?? client?.paneId);
    },
    tell: client && !paneId ? async (text) => void (await showOnClients(socket, [client], text)) : undefined,
  };
}
