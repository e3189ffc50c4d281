import { join } from "node:path";
import type { Place } from "@fleet/adapters";

export const UNIT = "fleet-observer.service";
const LABEL = "dev.fleet.observer";

export interface Service {
  command: readonly string[];
  env: Record<string, string>;
}

export interface LoginFile {
  path: string;
  text: string;
}

/** systemd reads C's escapes in quotes, and takes % for the start of a specifier. */
const forSystemd = (word: string): string => JSON.stringify(word).replaceAll("%", "%%");

export const systemdUnit = (
  { home, env: own }: Place,
  { command: [program = "", ...args], env }: Service,
): LoginFile => ({
  path: join(own.XDG_CONFIG_HOME || join(home, ".config"), "systemd", "user", UNIT),
  text: `[Unit]
Description=fleet's observer of coding agents

[Service]
ExecStart=${[forSystemd(program), ...args.map((word) => forSystemd(word).replaceAll("$", () => "$$"))].join(" ")}
${Object.entries(env)
  .map(([name, value]) => `Environment=${forSystemd(`${name}=${value}`)}\n`)
  .join("")}# It also ends when another observer runs, and then must stay down.
Restart=on-abnormal
# The agents that the page has started live on without it.
KillMode=process

[Install]
WantedBy=default.target
`,
});

const string = (text: string): string =>
  `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</string>`;

export const launchdAgent = ({ home }: Place, { command, env }: Service): LoginFile => ({
  path: join(home, "Library", "LaunchAgents", `${LABEL}.plist`),
  text: `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key>
  <array>
${command.map((word) => `    ${string(word)}\n`).join("")}  </array>
  <key>EnvironmentVariables</key>
  <dict>
${Object.entries(env)
  .map(([name, value]) => `    <key>${name}</key>${string(value)}\n`)
  .join("")}  </dict>
  <key>RunAtLoad</key><true/>
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`,
});
