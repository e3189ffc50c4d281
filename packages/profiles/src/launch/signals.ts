import type { ChildProcess } from "node:child_process";
import { systemProcesses } from "@fleet/system";

const FROM_KEYBOARD: NodeJS.Signals[] = ["SIGINT", "SIGQUIT"];
const FROM_OTHERS: NodeJS.Signals[] = ["SIGTERM", "SIGHUP", "SIGUSR1", "SIGUSR2"];

const isForeground = (): boolean => systemProcesses.read(process.pid)?.isForeground ?? false;

const isStopped = (pid: number): boolean => systemProcesses.read(pid)?.isStopped ?? false;

/** Makes this process and the agent act as one job. Returns the function that ends that. */
export function relaySignals(agent: () => ChildProcess | undefined): () => void {
  const pass = (signal: NodeJS.Signals): void => void agent()?.kill(signal);

  // The terminal signals its whole foreground group, so in the foreground the agent already has this signal.
  function passUnlessTyped(signal: NodeJS.Signals): void {
    if (!isForeground()) pass(signal);
  }

  // An agent that reads Ctrl-Z as a key may stop only itself, and the shell would go on waiting for fleet.
  function stopAlong(): void {
    const { pid, exitCode, signalCode } = agent() ?? {};
    if (pid && exitCode === null && signalCode === null && isStopped(pid) && isForeground()) process.kill(0, "SIGTSTP");
  }

  const listeners = [
    ...FROM_KEYBOARD.map((signal) => [signal, passUnlessTyped] as const),
    ...FROM_OTHERS.map((signal) => [signal, pass] as const),
    ["SIGCHLD", stopAlong] as const,
  ];
  for (const [signal, listener] of listeners) process.on(signal, listener);
  return () => {
    for (const [signal, listener] of listeners) process.off(signal, listener);
  };
}
