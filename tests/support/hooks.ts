import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { fleetPaths } from "@fleet/hook-client";
import { CLIENT_STARTS_MS, hookCommand, installRuntime } from "@fleet/hook-client/internal";
import { openCollector, otherHooksRun, readJournal } from "@fleet/journal";
import { systemProcesses } from "@fleet/system";
import type { Scratch } from "./scratch.js";
import { until } from "./until.js";

export const BUNDLES = fileURLToPath(new URL("../../apps/fleet/dist", import.meta.url));
/** All that an agent may ever see of a hook. */
export const SILENT = { code: 0, stdout: "", stderr: "" };

export interface HookOptions {
  env?: Record<string, string>;
  shell?: string;
}

/** Claude Code's input for an event. */
export const claudeInput = (event: string, fields: object = {}) =>
  JSON.stringify({ session_id: "s1", cwd: "/projects/shop", hook_event_name: event, ...fields });

/** Puts the launcher and the built clients in a scratch home. */
export function installHookScript(scratch: Scratch, node?: string) {
  const paths = fleetPaths(scratch.env);
  installRuntime(paths, { adapters: builtInAdapters, bundles: BUNDLES, node });
  return paths;
}

/**
 * Runs a command as an agent runs a hook, and fails unless it takes all of its input. `result` is what the agent waits
 * for. `settled` also waits for any detached client, which it knows by a socket that they all inherit as descriptor 4.
 * Node doesn't hand that on, so the client of `fleet hook` is not waited for.
 */
export function startHook(scratch: Scratch, command: string, { env, shell = "/bin/sh" }: HookOptions = {}) {
  const child = spawn(shell, ["-c", command], {
    cwd: scratch.root,
    env: { ...scratch.env, ...env },
    stdio: ["pipe", "pipe", "pipe", "ignore", "pipe"],
  });
  const inherited = (child.stdio[4] as Duplex).resume();
  const settled = once(inherited, "close");
  // A hook that is held ends with its launcher.
  scratch.defer(() => {
    child.kill();
    inherited.end();
    return settled;
  });
  const parts = [once(child, "exit"), text(child.stdout), text(child.stderr), finished(child.stdin)] as const;
  const result = Promise.all(parts).then(([[code], stdout, stderr]) => ({ code, stdout, stderr }));
  return { stdin: child.stdin, result, settled };
}

/** Runs a command with this input, and waits for whatever it starts. */
export async function runHook(scratch: Scratch, command: string, input: string | Buffer, options?: HookOptions) {
  const { stdin, result, settled } = startHook(scratch, command, options);
  // Even an empty write fails if a command that reads nothing has ended already.
  stdin.end(input || undefined);
  return (await Promise.all([result, settled]))[0];
}

/** The command that is installed in an agent's settings. */
export const installedCommand = (scratch: Scratch, tool: string, event: string) =>
  hookCommand(fleetPaths(scratch.env).launcher, tool, event);

/** An observer may hold a request's hook. This resolves when the hook has ended, or else once it is held. */
export async function endedOrHeld<T>(scratch: Scratch, event: string, start: () => Promise<T>): Promise<T | undefined> {
  if (event !== "PermissionRequest") return start();
  const offered = () => journal(scratch).filter((entry) => entry.event === "Request" && entry.request_id).length;
  const before = offered();
  let ended: Promise<T> | undefined;
  const running = start();
  Promise.allSettled([running]).then(() => (ended = running));
  await until("the hook to end or be held", () => ended !== undefined || offered() > before);
  return ended;
}

export async function fireHook(
  scratch: Scratch,
  tool: string,
  event: string,
  input: string | Buffer,
  options?: HookOptions,
) {
  // The test plays the agent, so fleet would take a program that it has only just started for a slow hook of the user's.
  const lateMs = event === "PermissionRequest" ? CLIENT_STARTS_MS : 0;
  await until("the test's own programs to age", () => !otherHooksRun(systemProcesses, process.pid, Date.now(), lateMs));
  return endedOrHeld(scratch, event, () => runHook(scratch, installedCommand(scratch, tool, event), input, options));
}

/** Makes the launcher take a process for the observer, so that it starts no client. */
export function poseAsObserver(scratch: Scratch, pid = process.pid) {
  writeFileSync(fleetPaths(scratch.env).observerPid, `${pid} ${systemProcesses.read(pid)?.start}\n`);
}

export const inboxFiles = (scratch: Scratch) => readdirSync(fleetPaths(scratch.env).inbox);
export const journal = (scratch: Scratch) => [...readJournal(fleetPaths(scratch.env))];

/** Collects as the observer does, and returns the whole journal. */
export function collect(scratch: Scratch) {
  openCollector({ paths: fleetPaths(scratch.env), adapters: builtInAdapters, onEntries() {} }).collect();
  return journal(scratch);
}

/** Every file and folder below one. */
export const entriesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) =>
    Object.assign(entry, { fullPath: join(entry.parentPath, entry.name) }),
  );

export const filesHolding = (folder: string, words: string) =>
  entriesUnder(folder)
    .filter((entry) => entry.isFile() && readFileSync(entry.fullPath).includes(words))
    .map((entry) => entry.fullPath);
