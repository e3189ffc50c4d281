import type { Socket } from "node:net";
import type { Update } from "@fleet/protocol";
import { isInView, type Variables } from "@fleet/terminals";
import { paneAddress } from "@fleet/terminals/internal";
import { type DashboardTerminal, findDashboardTerminal } from "./dashboard-terminal.js";

/** A dashboard repeats `attend` every few seconds. One that is silent for this long is taken to be suspended. */
const SILENT_MS = 10_000;
/** A missed alert costs more than a needless one, and the user may have gone to another window. */
const LOOKING_MS = 5000;

interface Dashboard {
  openedAt: number;
  env: Variables;
  shows?: { session: string; pressedAt: number };
  heardAt: number;
  /** As last found. Undefined while nobody is attached to its tmux session. */
  viewer: DashboardTerminal | undefined;
}

export interface ChosenDashboard extends DashboardTerminal {
  ring(ring: Omit<Extract<Update, { type: "ring" }>, "type" | "passthrough">): void;
}

/** The open dashboards, of which one rings. */
export class Dashboards {
  readonly #open = new Map<Socket, Dashboard>();

  async attend(socket: Socket, { openedAt, env, shows }: Pick<Dashboard, "openedAt" | "env" | "shows">): Promise<void> {
    const known = this.#open.get(socket);
    const dashboard = { openedAt, env, shows, heardAt: performance.now(), viewer: known?.viewer };
    if (socket.destroyed) return;
    this.#open.set(socket, dashboard);
    if (known) return;
    socket.on("close", () => this.#open.delete(socket));
    dashboard.viewer = await findDashboardTerminal(env);
  }

  get environments(): Variables[] {
    return [...this.#open.values()].map(({ env }) => env);
  }

  /** Whether the user has this session's request before their eyes. Outside tmux only a recent key shows that. */
  async isLookedAt(sessionId: string): Promise<boolean> {
    const showing = this.#newestFirst().filter(
      ([, { shows }]) => shows?.session === sessionId && Math.abs(Date.now() - shows.pressedAt) < LOOKING_MS,
    );
    const verdicts = showing.map(([, { env }]) => !paneAddress(env) || isInView(env).catch(() => false));
    return (await Promise.all(verdicts)).includes(true);
  }

  /** The terminal of the newest visible dashboard, as of the last check. */
  get lastTerminal(): DashboardTerminal | undefined {
    return this.#newestFirst().find(([, { viewer }]) => viewer)?.[1].viewer;
  }

  /** The dashboard that was opened last, of those that anyone can see. */
  async choose(): Promise<ChosenDashboard | undefined> {
    for (const [socket, dashboard] of this.#newestFirst()) {
      const viewer = await findDashboardTerminal(dashboard.env);
      dashboard.viewer = viewer;
      if (!viewer || !socket.writable) continue;
      const write = (update: Update): void => void socket.write(`${JSON.stringify(update)}\n`);
      return { ...viewer, ring: (ring) => write({ type: "ring", passthrough: viewer.inTmux, ...ring }) };
    }
    return undefined;
  }

  #newestFirst(): [Socket, Dashboard][] {
    const awake = [...this.#open].filter(([, { heardAt }]) => performance.now() - heardAt < SILENT_MS);
    return awake.sort(([, a], [, b]) => b.openedAt - a.openedAt);
  }
}
