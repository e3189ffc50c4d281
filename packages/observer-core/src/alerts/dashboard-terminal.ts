import type { Variables } from "@fleet/terminals";
import { attachedTerminalOf, paneAddress } from "@fleet/terminals/internal";

export type Dialect = "osc9" | "osc99" | "osc777";

/** The terminal at which a dashboard's user sits. */
export interface DashboardTerminal {
  /** How it is asked for a notification. Null where it has none. */
  dialect: Dialect | null;
  /** It is on another machine, whose user doesn't see this one's desktop. */
  isRemote: boolean;
  inTmux: boolean;
  /** tmux would drop the notification. */
  isBlocked: boolean;
}

const DIALECTS: [RegExp, Dialect | null][] = [
  [/kitty/i, "osc99"],
  [/foot|rxvt|ghostty|wezterm|warp|Windows Terminal/i, "osc777"],
  // The Linux console would print the sequence.
  [/Apple_Terminal|\blinux\b/, null],
];

/** SSH passes on little of a terminal's name. OSC 9 is the default: most support it, and the others ignore it. */
function dialectOf(...names: (string | undefined)[]): Dialect | null {
  const match = DIALECTS.find(([pattern]) => pattern.test(names.join(" ")));
  return match ? match[1] : "osc9";
}

/** Undefined for a dashboard in a tmux session that nobody is attached to. */
export async function findDashboardTerminal(env: Variables): Promise<DashboardTerminal | undefined> {
  const pane = paneAddress(env);
  const windows = env.WT_SESSION && "Windows Terminal";
  const dialect = dialectOf(env.TERM, env.TERM_PROGRAM, env.LC_TERMINAL, windows);
  const own = {
    dialect,
    isRemote: Boolean(env.SSH_CONNECTION),
    inTmux: pane !== undefined,
    isBlocked: false,
  };
  if (!pane) return own;
  const attached = await attachedTerminalOf(pane).catch(() => null);
  if (attached === null) return own;
  if (!attached) return undefined;
  return {
    dialect: dialectOf(attached.terminal, windows),
    isRemote: attached.overSsh,
    inTmux: true,
    isBlocked: !attached.getsPassthrough,
  };
}
