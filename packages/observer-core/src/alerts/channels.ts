import { setTimeout as pause } from "node:timers/promises";
import {
  type AlertConfig,
  alertLine,
  type Channel,
  commandChannel,
  desktopChannel,
  type Outcome,
  sent,
  skipped,
} from "@fleet/hook-client/internal";
import type { Alert } from "@fleet/protocol";
import type { FleetPaths } from "@fleet/system";
import { showInTmux } from "@fleet/terminals/internal";
import type { DashboardTerminal, Dialect } from "./dashboard-terminal.js";
import type { Dashboards } from "./dashboards.js";

export interface ChannelParts {
  paths: FleetPaths;
  config: AlertConfig;
  dashboards: Dashboards;
  wantsSound(): boolean;
  /** The sockets of the tmux servers that hold a session or a dashboard. */
  tmuxServers(): string[];
}

const NO_DASHBOARD = "no dashboard is open";
/** Some desktops answer only when their notification closes. */
const DESKTOP_VERDICT_MS = 1000;

const NO_STATUS_LINE = "tmux before 3.6 needs a status line that is on, with no status-format set for the session";

function tmuxChannel({ config, tmuxServers }: ChannelParts): Channel {
  return {
    name: "tmux",
    isOn: () => config().tmux && tmuxServers().length > 0,
    async send(alert) {
      if (!config().tmux) return skipped("alerts.tmux is false");
      const servers = tmuxServers();
      if (servers.length === 0) return skipped("nothing runs in tmux");
      const shown = await Promise.all(servers.map((socket) => showInTmux(socket, (width) => alertLine(alert, width))));
      if (shown.includes("shown")) return sent();
      return skipped(shown.includes("no-status-line") ? NO_STATUS_LINE : "nobody is attached to tmux");
    },
  };
}

function bellChannel({ config, dashboards, wantsSound }: ChannelParts): Channel {
  return {
    name: "bell",
    isOn: () => config().bell && wantsSound(),
    async send(alert) {
      if (!config().bell) return skipped("alerts.bell is false");
      if (!alert.sound) return skipped("sound is off");
      const dashboard = await dashboards.choose();
      dashboard?.ring({ as: "bell", alert });
      return dashboard ? sent() : skipped(NO_DASHBOARD);
    },
  };
}

/** The desktop channel, which also says whether it shows a given alert. */
function watchedDesktop({ config, paths }: ChannelParts): Channel & { shows(alert: Alert): Promise<boolean> } {
  const desktop = desktopChannel(config, paths);
  const attempts = new WeakMap<Alert, Promise<Outcome>>();
  function send(alert: Alert): Promise<Outcome> {
    const attempt = attempts.get(alert) ?? desktop.send(alert);
    attempts.set(alert, attempt);
    return attempt;
  }
  function shows(alert: Alert): Promise<boolean> {
    const verdict = send(alert).then(({ outcome }) => outcome === "sent");
    return Promise.race([verdict.catch(() => false), pause(DESKTOP_VERDICT_MS).then(desktop.isOn)]);
  }
  return { ...desktop, send, shows };
}

function terminalChannel({ config, dashboards }: ChannelParts, desktop: ReturnType<typeof watchedDesktop>): Channel {
  function dialectFor(viewer: DashboardTerminal): Dialect | null {
    const { terminal } = config();
    return terminal === "off" ? null : terminal === "auto" ? viewer.dialect : terminal;
  }
  return {
    name: "terminal",
    isOn() {
      const viewer = dashboards.lastTerminal;
      return Boolean(viewer && dialectFor(viewer) && !viewer.isBlocked && (viewer.isRemote || !desktop.isOn()));
    },
    async send(alert) {
      if (config().terminal === "off") return skipped("alerts.terminal is off");
      const dashboard = await dashboards.choose();
      if (!dashboard) return skipped(NO_DASHBOARD);
      if (!dashboard.isRemote && (await desktop.shows(alert))) return skipped("the desktop shows it");
      const dialect = dialectFor(dashboard);
      if (!dialect) return skipped("the dashboard's terminal has no notifications");
      if (dashboard.isBlocked) return skipped("tmux holds it back; set its option allow-passthrough to all");
      dashboard.ring({ as: dialect, alert });
      return sent(`as ${dialect}`);
    },
  };
}

export function createChannels(parts: ChannelParts): Channel[] {
  const desktop = watchedDesktop(parts);
  return [
    desktop,
    terminalChannel(parts, desktop),
    tmuxChannel(parts),
    bellChannel(parts),
    commandChannel(parts.config),
  ];
}
