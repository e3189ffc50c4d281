import type { ChildProcess } from "node:child_process";
import type { Adapter } from "@fleet/adapters";
import type { Launch } from "../launch/plan.js";
import { exitCodeOf, startLaunch } from "../launch/start.js";
import type { Replay } from "./input.js";
import { type Relay, relay } from "./output.js";
import { printedFailure } from "./printed-failure.js";
import { watchRun } from "./run-outcome.js";
import type { Result } from "./verdict.js";

const STOP_SIGNALS = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;
const KILL_AFTER_MS = 5000;
/** The longest delay that `setTimeout` takes. Node fires a timer with a longer one at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const TIMED_OUT = 124;

export interface AttemptOptions {
  adapters: readonly Adapter[];
  /** Absent when the agent gets fleet's own stdin. */
  input: Replay | undefined;
  mayBeRetried: boolean;
  startupTimeout: number | undefined;
}

export interface Attempt {
  result: Result;
  /** The caller must release it. Absent for a run that had the terminal. */
  stdout: Relay | undefined;
}

/** Nobody can work with an agent whose output goes to a file or a pipe. */
export const isHeadless = (launch: Launch): boolean => launch.headless || !process.stdout.isTTY;

/** Returns the function that ends the watch, and tells whether the agent was stopped. */
function stopIfSilent(child: ChildProcess, patience: number, isSilent: () => boolean): () => boolean {
  let killer: NodeJS.Timeout | undefined;
  function check(): void {
    if (isSilent() && child.kill("SIGTERM")) killer = setTimeout(() => child.kill("SIGKILL"), KILL_AFTER_MS);
  }
  const timer = setTimeout(check, Math.min(patience, LONGEST_TIMER_MS));
  return () => {
    clearTimeout(timer);
    clearTimeout(killer);
    return killer !== undefined;
  };
}

/** Runs one member to its end. */
export async function attempt(launch: Launch, options: AttemptOptions): Promise<Attempt> {
  const { input, startupTimeout } = options;
  const watch = watchRun(launch.paths, options.adapters, launch.adapter);
  const output = isHeadless(launch) ? "pipe" : "inherit";
  const { child, ended } = startLaunch(
    { ...launch, env: { ...launch.env, ...watch.env } },
    { stdio: [input ? "pipe" : "inherit", output, output] },
  );
  let wasSignalled = false;
  const noteSignal = (): void => {
    wasSignalled = true;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, noteSignal);

  const stopFeeding = child.stdin ? input?.feed(child.stdin) : undefined;
  const holds = options.mayBeRetried && !process.stdout.isTTY;
  const stdout = child.stdout ? relay(child.stdout, process.stdout, holds) : undefined;
  const stderr = child.stderr ? relay(child.stderr, process.stderr, false) : undefined;
  const tails = (): string[] => [stdout?.tail() ?? "", stderr?.tail() ?? ""];

  function isSilent(): boolean {
    const { tools, outcome } = watch.read(child.pid);
    return tails().join("") === "" && tools !== "started" && outcome === undefined;
  }
  const endWatch = stdout && startupTimeout ? stopIfSilent(child, startupTimeout, isSilent) : undefined;

  try {
    const ending = await ended;
    const timedOut = endWatch?.() ?? false;
    await Promise.all([stdout?.drain(), stderr?.drain()]);
    const code = timedOut ? TIMED_OUT : exitCodeOf(ending);
    const printed = printedFailure(tails(), launch.args);
    const facts = { code, timedOut, wasSignalled, printed, isHeadless: isHeadless(launch) };
    return { result: { ...watch.read(child.pid), ...facts }, stdout };
  } finally {
    endWatch?.();
    stopFeeding?.();
    for (const signal of STOP_SIGNALS) process.off(signal, noteSignal);
  }
}
