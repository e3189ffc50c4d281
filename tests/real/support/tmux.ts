import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Scratch } from "../../support/scratch.js";
import { type PaneOptions, paneOf, shellWith } from "./pane.js";
import { killTree } from "./processes.js";

/** A tmux server of the scratch home's own. It starts with the first pane and ends with the scratch home. */
export function createTmux(scratch: Scratch) {
  const socket = join(scratch.root, "tmux.sock");
  const exec = (args: string[], input?: string) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], {
      env: scratch.env,
      encoding: "utf8",
      input,
    });
  const command = (...args: string[]) => exec(args).trimEnd();
  let serverPid: number | undefined;

  /** Opens a shell in a session of its own. */
  function openPane({ cwd = scratch.home, env = {}, columns = 120, rows = 40 }: PaneOptions = {}) {
    const [id, pid, server] = command(
      ...["new-session", "-d", "-P", "-F", "#{pane_id} #{pane_pid} #{pid}", "-c", cwd],
      ...["-x", String(columns), "-y", String(rows), ...shellWith(env)],
    ).split(" ");
    if (serverPid !== Number(server)) scratch.defer(() => killTree(Number(server)));
    serverPid = Number(server);
    return paneWith(id, pid);
  }

  function paneWith(id: string, pid = command("display-message", "-p", "-t", id, "#{pane_pid}")) {
    return paneOf({
      id,
      home: scratch.home,
      pid: Number(pid),
      press: (...keys: string[]) => void command("send-keys", "-t", id, ...keys),
      type: (text: string) => void command("send-keys", "-t", id, "-l", "--", text),
      paste: (text: string) => void exec(["load-buffer", "-", ";", "paste-buffer", "-d", "-p", "-t", id], text),
      text: () => command("capture-pane", "-p", "-t", id),
      title: () => command("display-message", "-p", "-t", id, "#{pane_title}"),
    });
  }

  return { socket, command, openPane, paneWith };
}
