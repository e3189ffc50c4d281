import { spawn } from "node:child_process";
import { once } from "node:events";
import { FleetError, HostsFile, type SessionDetail } from "@fleet/protocol";
import { type FleetPaths, readUserFile, shellQuote } from "@fleet/system";
import { paneAddress } from "@fleet/terminals/internal";

/** What attaches this terminal to a remote session's tmux pane; or why nothing can. */
export function remoteAttach(
  paths: FleetPaths,
  { host: path, link, env }: SessionDetail,
): (() => Promise<void>) | string {
  const host = readUserFile(paths.hosts, HostsFile).hosts.find(({ name }) => name === path?.split("/")[0]);
  const pane = paneAddress(env);
  if (link === "down") return `${path} is out of reach`;
  if (!link || !host) return `it only reports from ${path}`;
  if (!pane) return `it is not in tmux on ${path}`;
  if (!process.stdin.isTTY) return "a pane on another machine needs a terminal to open in";
  const steps = ["select-window", "select-pane", "attach-session"].map((step) => `${step} -t ${pane.id}`).join(" ';' ");
  const args = ["-t", "--", host.destination ?? host.name, `tmux -S ${shellQuote(pane.socket)} ${steps}`];
  return async () => {
    const [code] = await once(spawn("ssh", args, { stdio: "inherit" }), "exit");
    if (code) throw new FleetError(`ssh to ${host.name} ended with ${code}.`);
  };
}
