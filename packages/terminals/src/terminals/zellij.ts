import { writeFile } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { atTerminals, idleSeconds, terminalVariables } from "../processes.js";
import { hasTerminal, run, runInTerminal, succeeds } from "../run.js";
import {
  digits,
  LOOKING_SECONDS,
  nowhere,
  SHELL,
  type Tab,
  type TerminalProgram,
  throughClient,
  type Variables,
} from "../terminal.js";

const ACTION_TRIES = 4;
const ATTACH_LOOKS = 25;
const ATTACH_LOOK_MS = 200;

/** A busy zellij sometimes fails to find its own session. The action has not run then, so it is safe to retry. */
async function action(session: string, ...args: string[]): Promise<string> {
  for (let tries = 1; ; tries++) {
    try {
      return await run("zellij", [`--session=${session}`, "action", ...args]);
    } catch (error) {
      const isMissed = /no active session|not found/.test((error as { stderr?: string }).stderr ?? "");
      if (!isMissed || tries === ACTION_TRIES) throw error;
    }
  }
}

/** Each client's pane, such as `terminal_3`. */
async function focusedPanes(session: string): Promise<string[]> {
  return (await action(session, "list-clients")).match(/(?<=^\d+ +)\w+/gm) ?? [];
}

/** Cycles the focus through the current tab. If the pane isn't there, the focus ends where it began. */
async function findInTab(session: string, pane: string): Promise<boolean> {
  const passed = new Set<string>();
  for (;;) {
    const focused = await focusedPanes(session);
    if (focused.includes(pane)) return true;
    if (passed.has(focused.join())) return false;
    passed.add(focused.join());
    await action(session, "focus-next-pane");
  }
}

/** Before zellij 0.44 no action takes a pane's id, so the focus is moved pane by pane until it gets there. */
async function selectPane(session: string, pane: string): Promise<boolean> {
  if (await succeeds(action(session, "focus-pane-id", pane))) return true;
  for (const _ of (await action(session, "query-tab-names")).trimEnd().split("\n")) {
    if (await findInTab(session, pane)) return true;
    await action(session, "go-to-next-tab");
  }
  return false;
}

/** zellij can select a pane only for an attached client, so this attaches first and then selects. */
async function attach(session: string, pane: string): Promise<void> {
  const ended = new AbortController();
  const selectOnceAttached = async (): Promise<unknown> => {
    for (let look = 0; look < ATTACH_LOOKS; look++) {
      await pause(ATTACH_LOOK_MS, undefined, { signal: ended.signal });
      if ((await focusedPanes(session)).length > 0) return selectPane(session, pane);
    }
  };
  const attached = runInTerminal("zellij", ["attach", "--", session]).finally(() => ended.abort());
  await Promise.all([attached, succeeds(selectOnceAttached())]);
}

/**
 * zellij doesn't tell its clients' pids. A client is known by the session's name in its command, or else by the
 * variables that it handed down to the panes. Undefined unless exactly one fits.
 */
function clientOf(env: Variables): number | undefined {
  const clients = atTerminals("zellij").filter(({ args }) => !args.includes("action"));
  const named = clients.filter(({ args }) => args.includes(env.ZELLIJ_SESSION_NAME ?? ""));
  const known = named.length > 0 ? named : clients;
  if (known.length <= 1) return known[0]?.pid;
  const handedDown = known.map(({ pid }) => terminalVariables(pid));
  const fitting = known.filter((_, index) =>
    Object.entries(handedDown[index] ?? {}).every(([name, value]) => name.startsWith("ZELLIJ") || env[name] === value),
  );
  return fitting.length === 1 ? fitting[0]?.pid : undefined;
}

const layoutOf = ({ script }: Tab): string => `layout {
  pane size=1 borderless=true { plugin location="tab-bar"; }
  pane command="${SHELL}" close_on_exit=true { args ${JSON.stringify(script)}; }
  pane size=1 borderless=true { plugin location="status-bar"; }
}
`;

/** Only a layout can give a new tab a command. That tab takes the focus, which is then given back. */
async function openTab(session: string, tab: Tab): Promise<void> {
  const tabs = (await action(session, "dump-layout")).match(/^ {4}tab .*/gm) ?? [];
  const earlier = tabs.findIndex((line) => / focus=true[^"]*$/.test(line));
  const layout = `${tab.script}.kdl`;
  await writeFile(layout, layoutOf(tab));
  await action(session, "new-tab", "--layout", layout, `--name=${tab.title}`);
  if (earlier >= 0) await succeeds(action(session, "go-to-tab", String(earlier + 1)));
}

export const zellij: TerminalProgram = {
  kind: "zellij",
  name: "zellij",
  process: /^zellij$/,
  scope: "ZELLIJ_SESSION_NAME",
  identify: (env) => (env.ZELLIJ_SESSION_NAME ? digits(env.ZELLIJ_PANE_ID) : undefined),
  opener: ({ env }) => ({ place: "a new zellij tab", open: (tab) => openTab(env.ZELLIJ_SESSION_NAME ?? "", tab) }),

  async focus({ env, id }, outer) {
    const [session, pane] = [env.ZELLIJ_SESSION_NAME ?? "", `terminal_${id}`];
    if ((await focusedPanes(session)).length === 0) {
      if (!hasTerminal()) return nowhere("its zellij session has no client, so jump from a terminal to attach one");
      return { reached: "pane", attach: () => attach(session, pane) };
    }
    if (!(await selectPane(session, pane))) return nowhere("its zellij pane is floating or has gone");
    if (process.env.ZELLIJ_SESSION_NAME === session) return { reached: "pane" };
    const client = clientOf(env);
    return throughClient(client ? await outer.focus(client) : undefined, `the zellij session ${session}`);
  },

  async isInView({ env, id }, outer) {
    if (!(await focusedPanes(env.ZELLIJ_SESSION_NAME ?? "")).includes(`terminal_${id}`)) return false;
    const client = clientOf(env);
    if (!client) return undefined;
    return idleSeconds(client) < LOOKING_SECONDS.unknown && (await outer.isInView(client)) !== false;
  },
};
