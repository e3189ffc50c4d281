import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import type { Readable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import { hookCommand } from "@fleet/hook-client/internal";
import { listInbox, tailJournal, testInput } from "@fleet/journal";
import { type Connection, connectToObserver, observerPid } from "@fleet/observer-core/client";
import { FleetError, oneLine } from "@fleet/protocol";
import { ANSWER_MS } from "@fleet/protocol/internal";
import { type FleetPaths, readText, unlessUnavailable } from "@fleet/system";
import { ownerOf } from "../hooks/change.js";
import { extensionState } from "../hooks/extension.js";
import { findHandlers } from "../hooks/handlers.js";
import { type SetupContext, selectAgents, takesExtension } from "../hooks/site.js";
import type { HookStatus } from "../hooks/status.js";
import { readSettings } from "../settings/file.js";
import { DEAF, type Problem, REINSTALL, RESTART } from "./finding.js";
import { clientFile, clientProblem, diskProblem, hookScriptProblem, nodeProblem } from "./runtime.js";

export interface TestResult extends Partial<Problem> {
  ok: boolean;
}

/** Ample for a client to start on a busy machine. A client that fails is noticed at once. */
const ARRIVAL_MS = 10_000;
const LARGEST_TEST_FILE = 32 * 1024;

/** The installed command of a turn event. Such an event starts the client if no observer runs, and is never held. */
function installedCommand(context: SetupContext, { tool, file }: HookStatus): string | undefined {
  const [agent] = selectAgents(context, { tools: [tool] });
  if (!agent) return undefined;
  if (takesExtension(agent)) {
    // Only the agent can load an extension, so the test runs the hook command that the extension would run.
    const event = agent.hooks.events.find(({ role }) => role === "turn");
    const isCurrent = extensionState(context, agent, readSettings(file)) === "current";
    return event && isCurrent ? hookCommand(context.paths.launcher, tool, event.name) : undefined;
  }
  const handlers = findHandlers(readSettings(file).text ?? "", ownerOf(context, { agent, file, inRepo: false }));
  const wakes = (event: string): boolean =>
    agent.hooks.events.some(({ name, role }) => name === event && role === "turn");
  return handlers.find(({ kind, event }) => kind === "current" && wakes(event))?.command;
}

/** A detached client inherits descriptor 4, so `isSettled` tells when nothing that the hook started runs any more. */
function startHook({ place }: SetupContext, command: string, input: string) {
  const child = spawn("/bin/sh", ["-c", command], {
    env: place.env,
    cwd: "/",
    stdio: ["pipe", "pipe", "pipe", "ignore", "pipe"],
  });
  const outputs = [child.stdout, child.stderr, child.stdio[4]] as Readable[];
  const hook = { output: "", code: undefined as number | null | undefined, isSettled: false, end };
  for (const stream of outputs) stream.on("data", (bytes: Buffer) => (hook.output += bytes));
  child.on("exit", (code) => (hook.code = code)).on("close", () => (hook.isSettled = true));
  child.on("error", (error) => Object.assign(hook, { output: error.message, code: null }));
  child.stdin?.on("error", () => {}).end(input);
  function end(): void {
    child.kill("SIGKILL");
    for (const stream of outputs) stream.destroy();
  }
  return hook;
}

/** True if the event was still in the inbox. */
function withdraw(paths: FleetPaths, token: string): boolean {
  const own = listInbox(paths).find(({ path, size }) => size < LARGEST_TEST_FILE && readText(path)?.includes(token));
  if (own) unlessUnavailable(() => rmSync(own.path));
  return own !== undefined;
}

function lostOnTheWay(context: SetupContext, tool: string, wasInInbox: boolean, observed: boolean): Problem {
  const { inbox } = context.paths;
  const cause = hookScriptProblem(context) ?? diskProblem(context);
  if (cause) return cause;
  if (observed && wasInInbox) return { problem: "the observer doesn't collect the inbox", remedy: RESTART };
  if (wasInInbox) {
    const failed = { problem: `the client ${clientFile(context, tool)} doesn't collect the inbox`, remedy: REINSTALL };
    return nodeProblem(context) ?? clientProblem(context, tool) ?? failed;
  }
  return {
    problem: "a test event was lost between the hook and the journal",
    remedy: `${REINSTALL} If ${inbox} is full or an observer runs, also run \`fleet observer stop\`, then \`fleet observer start\`.`,
  };
}

async function trace(
  context: SetupContext,
  status: HookStatus,
  observer: Connection | undefined,
): Promise<Problem | undefined> {
  const { paths } = context;
  const command = installedCommand(context, status);
  if (!command) return status.userSteps[0] ?? { problem: `${status.file} has no hooks of fleet's`, remedy: REINSTALL };
  const token = `test-${randomUUID()}`;
  let isPublished = false;
  let isJournalled = false;
  if (observer) {
    if ((await observer.call("ping", {}, ANSWER_MS).catch(() => DEAF)) === DEAF) return DEAF;
    await observer.subscribe(["events"], (update) => {
      isPublished ||= update.type === "event" && update.entry.session_id === token;
    });
  } else if (observerPid(paths) !== undefined) return DEAF;

  const news = tailJournal(paths);
  const hook = startHook(context, command, testInput(token));
  try {
    for (const deadline = performance.now() + ARRIVAL_MS; performance.now() < deadline; await pause(10)) {
      const { isSettled, code, output } = hook;
      for (const entry of news()) isJournalled ||= entry.session_id === token;
      if (code === undefined) continue;
      if (code !== 0 || output !== "") {
        withdraw(paths, token);
        const what = output ? `printed "${oneLine(output, 80)}"` : `exited with ${code ?? "a signal"}`;
        return hookScriptProblem(context) ?? { problem: `the hook ${what}`, remedy: REINSTALL };
      }
      if (isJournalled && (isPublished || !observer)) return undefined;
      // An observer that has started meanwhile takes over from the client.
      if (isSettled && (observerPid(paths) === undefined || (hookScriptProblem(context) ?? diskProblem(context))))
        break;
    }
  } finally {
    hook.end();
  }
  if (isJournalled) return { problem: "the observer doesn't pass events on", remedy: RESTART };
  return lostOnTheWay(context, status.tool, withdraw(paths, token), observer !== undefined);
}

/**
 * Runs a hook as it stands in the agent's settings, and sees its event reach the journal and, if an observer runs, a
 * subscriber. It leaves no row, session file or alert. Whether the agent will run its hooks is for `status` to say.
 */
export async function sendTestEvent(context: SetupContext, status: HookStatus): Promise<TestResult> {
  let observer: Connection | undefined;
  try {
    if (status.error) throw new FleetError(status.error.message, { hint: status.error.hint ?? undefined });
    observer = await connectToObserver(context.paths);
    const problem = await trace(context, status, observer);
    return { ok: !problem, ...problem };
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    return { ok: false, problem: error.message.replace(/\.$/, ""), remedy: error.hint };
  } finally {
    observer?.close();
  }
}
