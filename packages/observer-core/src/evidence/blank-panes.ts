import { reportOn } from "@fleet/journal";
import { foundSessionId, isAtRest, type SessionRecord } from "@fleet/state";
import { listPanes, viewPanes } from "@fleet/terminals/internal";
import { adapterOf, type EvidenceContext, liveSessions, type Source } from "./context.js";
import { folderFacts } from "./found.js";
import { byServer } from "./panes.js";

/** The screen may still be the empty one just after a prompt, even when the turn has already failed. */
const DRAWN_MS = 1500;
/** A title can change a moment before its screen does. */
const LOOKS_PER_CHANGE = 2;

interface Watched {
  /** The title and the turn, as they were at the last look. */
  moment: string;
  looksLeft: number;
  /** The user opened a new conversation while this one was working. It keeps its row, so that its end is not lost. */
  wasLeftAtWork: boolean;
}

const paneOf = ({ env }: SessionRecord): string => env.TMUX_PANE ?? "";
// A start time in the future means that the clock was set back, hence the absolute value.
const isDrawn = ({ turns }: SessionRecord): boolean => Math.abs(Date.now() - (turns.at(-1)?.startedAt ?? 0)) > DRAWN_MS;

function startAnew(context: EvidenceContext, session: SessionRecord): void {
  const { tool, process, env, cwd, profile } = session;
  // A prompt may have come in while tmux was asked.
  const ofProcess = [...liveSessions(context)].filter((other) => other.process?.pid === process?.pid);
  const isAsItWas = ofProcess.some(({ id, turns }) => id === session.id && turns === session.turns);
  if (!process || !isAsItWas || !ofProcess.every(isAtRest)) return;
  // Dated so that a prompt whose hook is still on its way replaces this row.
  const timestamp = Math.min(Date.now(), Math.max(session.updatedAt, Date.now() - DRAWN_MS));
  const facts = { timestamp, process, env, fleet_model_name: profile, ...folderFacts(cwd) };
  const start = { event: "SessionStart", ...facts, replaces: true };
  context.record([reportOn({ tool, sessionId: foundSessionId(process.pid) }, "pane", start)]);
}

/**
 * Detects a new conversation that the agent doesn't report, as with OpenCode's `/new`: a pane that is blank again gets
 * a new session. Titles cost one process per tmux server, and a screen is read only after its title or session changes.
 */
export function blankPanes(context: EvidenceContext): Source {
  const watched = new Map<string, Watched>();
  const sourceOf = (session: SessionRecord) => adapterOf(context, session)?.evidence?.pane;

  function watch(session: SessionRecord, title: string | undefined): Watched {
    const moment = `${title} ${session.turnCount} ${isAtRest(session)}`;
    const known = watched.get(session.id);
    const current =
      known?.moment === moment
        ? known
        : { moment, looksLeft: LOOKS_PER_CHANGE, wasLeftAtWork: known?.wasLeftAtWork ?? false };
    watched.set(session.id, current);
    return current;
  }

  async function checkServer(socket: string, sessions: SessionRecord[]): Promise<void> {
    const titles = new Map((await listPanes(socket)).map(({ id, title }) => [id, title]));
    const due = sessions
      .map((session) => ({ session, state: watch(session, titles.get(paneOf(session))) }))
      .filter(({ session, state }) => state.looksLeft > 0 && isDrawn(session));
    if (due.length === 0) return;
    const screens = await viewPanes(
      socket,
      due.map(({ session }) => paneOf(session)),
    );
    for (const { session, state } of due) {
      state.looksLeft--;
      const screen = screens.get(paneOf(session));
      if (!screen || !sourceOf(session)?.isBlank?.(screen)) state.wasLeftAtWork = false;
      else if (!isAtRest(session)) state.wasLeftAtWork = true;
      else if (!state.wasLeftAtWork) startAnew(context, session);
    }
  }

  return {
    name: "blank panes",
    async check(tick) {
      if (tick === undefined) return;
      const sessions = [...liveSessions(context)].filter(
        (session) => session.terminal && session.turns.length > 0 && sourceOf(session)?.isBlank,
      );
      for (const id of watched.keys()) if (!sessions.some((session) => session.id === id)) watched.delete(id);
      for (const [socket, own] of byServer(sessions)) await checkServer(socket, own);
    },
  };
}
