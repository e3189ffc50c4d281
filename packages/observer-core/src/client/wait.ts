import { FleetError, groupOf, oneLine, type Session, type State } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import { selectSession } from "../store/select.js";
import type { Sources } from "../store/sources.js";
import { type Transition, watchSessions } from "./transitions.js";

type Moment = Omit<Transition, "replaced"> & { replaced?: boolean };

/** A process that was found before it reported gets a new session id when it does, so it is also matched by pid. */
const isOf = (target: Session, { id, tool, pid }: Moment): boolean =>
  id === target.id || (target.reason === "found" && tool === target.tool && pid === target.pid);

/** `done`: its turn has ended with an answer. `needs`: it waits, or has failed. `working`: it thinks or runs a call. */
export type WantedState = State | "done" | "needs" | "working";

function firstMet<Wanted extends WantedState>(
  { state, reason }: Moment,
  wanted: readonly Wanted[],
): Wanted | undefined {
  const group = groupOf({ state, reason, seen: false });
  // The group "done" also holds a turn that was interrupted.
  const met = [state, (group !== "done" || reason === "done") && group];
  return reason === "found" ? undefined : met.flatMap((word) => wanted.filter((each) => each === word))[0];
}

/** Returns the state if it is a wanted one. Throws if the session can no longer reach any wanted state. */
function judge<Wanted extends WantedState>(
  target: Session,
  moment: Moment,
  wanted: readonly Wanted[],
): Wanted | undefined {
  const { id, reason, replaced } = moment;
  if (reason === "found" || (replaced && target.reason === "found" && id === target.id)) return undefined;
  const met = firstMet(moment, wanted);
  if (met) return met;
  if (!hasEnded(moment)) return undefined;
  const offline = wanted.find((word) => word === "offline");
  if (offline) return offline;
  const fate = replaced ? "was replaced by a new session" : reason === "crash" ? "crashed" : "is offline";
  throw new FleetError(`${oneLine(target.name)} ${fate}, so it will not be ${wanted.join(" or ")}.`, {
    hint: "Add offline to --for to take that as an answer.",
  });
}

export interface WaitOptions {
  /** A state that the session entered after this time counts, even if it has left it again. @default now */
  since?: number;
  /** When to give up, on the clock of `performance.now()`. @default never */
  until?: number;
  /** Called once, with a sentence, if the first look doesn't end the wait. */
  onWaiting?(progress: string): void;
}

/** Resolves with the first of the wanted states that the session is in, or enters for however short a time. */
export async function waitForState<Wanted extends WantedState = State>(
  sources: Sources,
  selector: string,
  wanted: readonly Wanted[],
  { since = Date.now(), until = Number.POSITIVE_INFINITY, onWaiting }: WaitOptions = {},
): Promise<Wanted> {
  let target: Session | undefined;
  let progress = "";
  for await (const look of watchSessions(sources, since, until)) {
    const chosen = target ?? selectSession(look.sessions, selector);
    const isChosen = (moment: Moment): boolean => isOf(chosen, moment);
    const now: Moment = look.sessions.find(isChosen) ?? { ...chosen, state: "offline", reason: "exited", ended: true };
    for (const moment of [...look.transitions.filter(isChosen), now]) {
      const state = judge(chosen, moment, wanted);
      if (state) return state;
    }
    const present = now.reason === "found" ? "its state is unknown" : `it is ${now.state}`;
    progress = `for ${oneLine(chosen.name)} to be ${wanted.join(" or ")}; ${present}.`;
    if (!target) onWaiting?.(`Waiting ${progress}`);
    target = chosen;
  }
  throw new FleetError(`Timed out waiting ${progress}`, { exitCode: 124 });
}

/** Resolves with the first session that is in a wanted state, or enters one. What the user has seen already is no news. */
export async function waitForAny<Wanted extends WantedState>(
  sources: Sources,
  wanted: readonly Wanted[],
  { since = Date.now(), until = Number.POSITIVE_INFINITY, onWaiting }: WaitOptions = {},
): Promise<{ id: string; name: string; state: Wanted }> {
  const progress = `for any session to be ${wanted.join(" or ")}.`;
  let isFirstLook = true;
  for await (const { sessions, transitions } of watchSessions(sources, since, until)) {
    const present = sessions.flatMap((session) => {
      const words = wanted.filter((word) => word === groupOf(session) || (word !== "done" && word !== "needs"));
      return { id: session.id, state: session.state === "offline" ? undefined : firstMet(session, words) };
    });
    const entered = transitions.flatMap((moment) =>
      moment.replaced ? [] : { ...moment, state: firstMet(moment, wanted) },
    );
    const { id, state } = [...entered, ...present].find((each) => each.state) ?? {};
    if (id && state) return { id, name: sessions.find((session) => session.id === id)?.name ?? id, state };
    if (isFirstLook) onWaiting?.(`Waiting ${progress}`);
    isFirstLook = false;
  }
  throw new FleetError(`Timed out waiting ${progress}`, { exitCode: 124 });
}
