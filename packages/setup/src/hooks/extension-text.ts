import type { PluginSetup } from "@fleet/adapters";
import { callsTakeOrders } from "@fleet/adapters/internal";
import { formatInboxFile } from "@fleet/journal";
import { parseJson } from "@fleet/protocol/internal";
import { type FleetPaths, isSamePath, pathsAt } from "@fleet/system";
import { ordersText } from "./orders-text.js";

/** The file starts with this in every release, which is how fleet recognises its own file. */
const SIGNATURE = "// fleet's extension.";

const HEADING = `${SIGNATURE} \`fleet hooks\` replaces and removes this file, edits and all.`;

export const isFleetExtension = (text: string): boolean => text.startsWith(SIGNATURE);

/** fleet's folder as an installed file names it, which may be by way of another link. */
export function pathsAsIn(text: string | undefined, paths: FleetPaths): FleetPaths {
  const named = parseJson(/^const (?:LAUNCHER|FLEET_HOME) = (".*");/m.exec(text ?? "")?.[1] ?? "");
  const home = named.ok ? String(named.value).replace(/\/hooks\/hook$/, "") : paths.home;
  return isSamePath(home, paths.home) ? pathsAt(home) : paths;
}

// Text rather than functions, because a bundler would rewrite those. It has to run on both Node and Bun.
const SHARED = String.raw`
const LONGEST_TEXT = 4000;
const STUCK_MS = 2000;
// One shell runs the hooks in turn. It is detached, so it finishes the last of them after the agent has gone.
const RELAY = 'while read -r event input; do printf %s "$input" | "$0" "$1" "$event" "$2"; done';
// An agent may load this file again, and must not get a second relay.
const link = (globalThis[Symbol.for(LAUNCHER + " " + TOOL)] ??= { relay: undefined, time: 0 });

const ignore = () => {};
const quietly = (handler) => (...values) => {
  try {
    Promise.resolve(handler(...values)).catch(ignore);
  } catch {}
};
const stamped = (fields) => ({ ...fields, timestamp: (link.time = Math.max(Date.now(), link.time + 1)) });
// The end is kept, since an answer's closing question is there.
const cut = (_key, value) =>
  typeof value === "string" && value.length > LONGEST_TEXT
    ? value.slice(0, LONGEST_TEXT - 1001) + "…" + value.slice(-1000)
    : value;

function start(command, args, output) {
  const child = spawn(command, args, { cwd: "/", detached: true, stdio: ["pipe", output, "ignore"] });
  for (const part of [child, child.stdin, child.stdout]) part?.on("error", ignore).unref?.();
  return child;
}

// Input that nobody reads would keep the agent from exiting.
function feed({ stdin }, line) {
  const deadline = setTimeout(() => stdin.destroy(), STUCK_MS);
  deadline.unref();
  stdin.write(line + "\n", () => clearTimeout(deadline));
}

const report = quietly((event, fields) => {
  if (!existsSync(LAUNCHER)) return;
  if (!link.relay?.stdin?.writable) {
    link.relay = start("/bin/sh", ["-c", RELAY, LAUNCHER, TOOL, String(process.pid)], "ignore");
  }
  feed(link.relay, event + " " + JSON.stringify(stamped(fields), cut));
});

const ask = quietly((event, fields, onAnswer) => {
  if (!existsSync(LAUNCHER)) return;
  const input = JSON.stringify(stamped(fields));
  const hook = start(LAUNCHER, [TOOL, event, String(process.pid)], "pipe");
  let output = "";
  hook.stdout.setEncoding("utf8").on("data", (text) => (output += text));
  hook.stdout.on("end", quietly(() => output && onAnswer(JSON.parse(output))));
  feed(hook, input);
  hook.stdin.end();
});
`;

/** The whole file: what every agent's extension shares, then this agent's own `source`. */
export function extensionText({ launcher: script, home }: FleetPaths, tool: string, source: string): string {
  // An added adapter's own names must not meet any that it didn't ask for.
  const orders = callsTakeOrders(source) ? ordersText(home) : "";
  return `${HEADING}
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";

const LAUNCHER = ${JSON.stringify(script)};
const TOOL = ${JSON.stringify(tool)};${SHARED}${orders}
${source.trim()}
`;
}

/** A plugin's module. One without Node can't run the hook script, so it gets what it needs to write to the inbox. */
export function pluginText({ home }: FleetPaths, tool: string, { source, withoutNode }: PluginSetup): string {
  const header = formatInboxFile({ tool, ppid: null, pid: null, env: {} }, "").toString();
  const inbox = `const INBOX_HEADER = ${JSON.stringify(header)};
const PLUGIN_ID = Math.random().toString(36).slice(2);
`;
  return `${HEADING}
const TOOL = ${JSON.stringify(tool)};
${withoutNode ? inbox : ""}${ordersText(home, withoutNode)}
${source.trim()}
`;
}
