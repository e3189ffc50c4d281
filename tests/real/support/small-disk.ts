import { spawn } from "node:child_process";
import { once } from "node:events";
import { shellQuote } from "@fleet/system";
import { expect } from "vitest";
import { CLI } from "../../support/cli.js";
import { runHook } from "../../support/hooks.js";
import type { Scratch } from "../../support/scratch.js";

export const AS_ROOT = process.getuid?.() === 0 ? [] : ["--map-root-user"];
export const FLEET = `node ${shellQuote(CLI)}`;

/** Moves the scratch home to a 16 MB disk in a private mount namespace, where `run` runs commands. */
export async function onSmallDisk(scratch: Scratch, shell = "/bin/sh") {
  const mount =
    'cp -a "$HOME" "$TMPDIR/home" && mount -t tmpfs -o size=16m disk "$HOME" && cp -a "$TMPDIR/home/." "$HOME"';
  const keeper = spawn("unshare", [...AS_ROOT, "--mount", "/bin/sh", "-c", `${mount} && echo ready && exec cat`], {
    env: scratch.env,
    stdio: ["pipe", "pipe", "inherit"],
  });
  scratch.defer(() => keeper.stdin.end());
  const [first] = await Promise.race([once(keeper.stdout, "data"), once(keeper, "exit")]);
  expect(String(first), "this system must allow a mount namespace").toBe("ready\n");
  const enter = `nsenter -t ${keeper.pid} --mount ${AS_ROOT.length > 0 ? "--user --preserve-credentials" : ""}`;
  const run = (command: string, input = "") =>
    runHook(scratch, `exec ${enter} ${shell} -c ${shellQuote(command)}`, input);
  return {
    run,
    fill: (bytesFree = 0) => run(`cat /dev/zero >"$HOME/filler"; truncate -s -${bytesFree} "$HOME/filler"`),
    free: () => run('rm "$HOME/filler"'),
    remount: (mode: "ro" | "rw") => run(`mount -o remount,bind,${mode} "$HOME"`),
    /** The same home, for reading from outside the namespace. */
    view: { ...scratch, env: { HOME: `/proc/${keeper.pid}/root${scratch.home}` } },
  };
}
