import { utimesSync } from "node:fs";
import { join } from "node:path";
import { builtInAdapters } from "@fleet/adapters/built-in";
import type { FleetPaths } from "@fleet/hook-client";
import { createIntake, openCollector } from "@fleet/journal";
import { ensureHome } from "@fleet/system";

const EVENTS_PER_TURN = 20;
export const DAY_MS = 86_400_000;

function eventAt(step: number) {
  const [turn, place] = [Math.floor(step / EVENTS_PER_TURN), step % EVENTS_PER_TURN];
  if (place === 0) return { event: "UserPromptSubmit", prompt: `Fix the failing test, attempt ${turn}` };
  if (place === EVENTS_PER_TURN - 1) return { event: "Stop", last_assistant_message: `Attempt ${turn} passes.` };
  const id = `t${turn}-${(place - 1) >> 1}`;
  const call = { tool_name: "Bash", tool_input: { command: `npm test -- ${id}` }, tool_use_id: id };
  return { event: place % 2 ? "PreToolUse" : "PostToolUse", ...call };
}

/** Sessions that take turns, each turn a prompt, nine tool calls and a stop. */
export const workload = ({ sessions, events, prefix = "s" }: { sessions: number; events: number; prefix?: string }) =>
  Array.from({ length: events }, (_, index) => ({
    tool: "claude",
    session_id: `${prefix}${index % sessions}`,
    cwd: `/projects/app-${index % sessions}`,
    ...eventAt(Math.floor(index / sessions)),
  }));

/** Journals events as the real collector would have at that time. */
export function journalAt(paths: FleetPaths, time: number, events: object[]) {
  ensureHome(paths);
  const { journal } = openCollector({ paths, adapters: builtInAdapters, onEntries() {} });
  const intake = createIntake(builtInAdapters);
  const reports = events.map((event, index) => intake.fromOutside(event, "socket", time - events.length + index));
  const now = Date.now;
  Date.now = () => time;
  try {
    journal.append(reports);
  } finally {
    Date.now = now;
  }
  utimesSync(join(paths.journal, journal.position().segment), time / 1000, time / 1000);
}
