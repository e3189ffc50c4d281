import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Connection } from "@fleet/observer-core/client";
import { refuseIfKept } from "@fleet/observer-core/internal";
import { FleetError, oneLine, type Session } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import { errorCode, readText } from "@fleet/system";
import type { Opener } from "@fleet/terminals/internal";
import type { Launch } from "../launch/plan.js";
import { leavePrivateFiles, TAB_PID_FILE } from "../launch/private-files.js";
import { carryOut, type Start } from "./start.js";
import { FAILURE_FILE, SCRIPT_FILE, tabScript } from "./tab-script.js";

const LOOK_MS = 100;
/** For the tab's shell to run, and then for its agent to get a row. */
const STEP_DEADLINE_MS = 20_000;
/** An agent that was only found may have no hooks, and never report. */
const REPORT_DEADLINE_MS = 8000;

export interface Opened {
  /** The selector of its session. */
  id: string;
  cwd: string;
  /** A sentence on what was started, and where. */
  message: string;
  notes: string[];
}

async function lookUntil<T>(deadlineMs: number, look: () => T | Promise<T>): Promise<T> {
  const giveUpAt = performance.now() + deadlineMs;
  for (; ; await pause(LOOK_MS)) {
    const seen = await look();
    if (seen || performance.now() > giveUpAt) return seen;
  }
}

async function runInTab(launch: Launch, opener: Opener): Promise<void> {
  const { paths, privateFolder: folder, files, cwd } = launch;
  const remove = leavePrivateFiles(paths, folder, { ...files, [SCRIPT_FILE]: tabScript(launch) });
  const title =
    basename(cwd)
      .replace(/[^\p{L}\p{N}._-]+/gu, "-")
      .replace(/^-+/, "")
      .slice(0, 30) || launch.adapter.name;
  try {
    await opener.open({ script: join(folder, SCRIPT_FILE), title });
    if (!(await lookUntil(STEP_DEADLINE_MS, () => existsSync(join(folder, TAB_PID_FILE)) || !existsSync(folder))))
      throw new Error("its shell never ran");
  } catch (cause) {
    remove();
    const { stderr, message, path } = cause as NodeJS.ErrnoException & { stderr?: string };
    const why = errorCode(cause) === "ENOENT" ? `\`${path}\` is not on the PATH` : oneLine(stderr || message);
    throw new FleetError(`fleet couldn't open ${opener.place}: ${why}.`, {
      hint: "Add --here to the command to run the agent in this terminal.",
      cause,
    });
  }
}

/** Waits until the selector works. Throws if the agent fails first. */
async function waitForRow(start: Start, launch: Launch, opener: Opener, connection: Connection): Promise<string[]> {
  const { privateFolder: folder, adapter } = launch;
  async function rowOrEnd(): Promise<Session | "ended" | undefined> {
    const code = readText(join(folder, FAILURE_FILE))?.trim();
    if (code)
      throw new FleetError(`${adapter.label} ended at once, with code ${code}.`, {
        hint: `It ran in ${opener.place}, which shows why.`,
      });
    // The agent runs whether or not the observer answers.
    const rows = await connection.call("list", {}).catch(() => []);
    const row = rows.find((each) => (each.launchId === start.id || each.id === start.id) && !hasEnded(each));
    return row ?? (existsSync(folder) ? undefined : "ended");
  }
  const first = await lookUntil(STEP_DEADLINE_MS, rowOrEnd);
  if (!first) return ["fleet hasn't heard from it yet. `fleet doctor` checks its hooks."];
  if (start.reportsAtOnce)
    await lookUntil(REPORT_DEADLINE_MS, async () => {
      const row = await rowOrEnd();
      return row === "ended" || (row && row.reason !== "found");
    });
  return [];
}

/** Starts the agent in a tab of its own, where it lives on without fleet. */
export async function openTab(start: Start, opener: Opener, connection: Connection): Promise<Opened> {
  // The selector that is returned would find nothing there.
  refuseIfKept(connection);
  return carryOut(start, async (launch) => {
    const { id, notes } = start;
    const { adapter, cwd } = launch;
    await runInTab(launch, opener);
    const doubts = await waitForRow(start, launch, opener, connection);
    const verb = id.includes(":") ? "Resumed" : "Started";
    return { id, cwd, message: `${verb} ${adapter.label} in ${opener.place}.`, notes: [...notes, ...doubts] };
  });
}
