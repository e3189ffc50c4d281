// A waiting hook of release 0.1 ends with its observer, where a later one waits for the next. So an observer of that
// release is kept for as long as it holds a hook, and this version works through it meanwhile.

import { type ControlCall, FleetError, type ObserverStatus, type Session, type Update } from "@fleet/protocol";
import type { Connection } from "./connection.js";
import { actionsOf, isUnknownCall, receiptOfSend } from "./first-release.js";

/** The mark stays out of `Connection`, since no program outside fleet is given a kept one. */
type MarkedConnection = Connection & { isKept?: boolean };

const CHECK_MS = 500;
const STILL_OLD = "The observer is still that of fleet 0.1";
const UNTIL_WHEN = "It is replaced once its open requests have been answered.";
export const WHY_KEPT = `${STILL_OLD}. ${UNTIL_WHEN}`;

/** The number alone doesn't tell, since builds from git had it until the next release. */
export const isFirstRelease = async (connection: Connection, { version }: ObserverStatus): Promise<boolean> =>
  version === "0.1.0" && connection.call("queue", { session: "" }).then(() => false, isUnknownCall);

export async function holdsHook(connection: Connection): Promise<boolean> {
  const own = (await connection.call("list", {})).filter(({ link }) => link === null);
  return own.some(({ requests }) => requests.some(({ by }) => by === "hook" || by === "away"));
}

const tooOld = (): FleetError =>
  new FleetError(`${STILL_OLD}, which can't do that.`, {
    hint: `${UNTIL_WHEN} \`fleet observer stop\` ends it now, and leaves them to their terminals.`,
  });

/** For work that the old observer would spoil without refusing any call. */
export function refuseIfKept({ isKept }: MarkedConnection): void {
  if (isKept) throw tooOld();
}

const withActions = (session: Session): Session => ({ ...session, actions: actionsOf(session) });

function completed(update: Update): Update {
  if (update.type === "snapshot") return { ...update, sessions: update.sessions.map(withActions) };
  return update.type === "session" ? { ...update, session: withActions(update.session) } : update;
}

async function callInOldTerms(old: Connection, call: ControlCall, deadline: number | undefined): Promise<unknown> {
  if (call.method === "queue") return [];
  if (call.method === "prompt" && call.when === "now") {
    const { session, text, from } = call;
    return old.call("send", { session, text, from }, deadline).then(() => receiptOfSend(session));
  }
  const { method, ...params } = call;
  return old.call(method, params as never, deadline).catch((error: unknown) => {
    if (!isUnknownCall(error)) throw error;
    throw tooOld();
  });
}

/** A subscriber's connection closes once no hook is held, so that its next one replaces the observer. */
export function keptConnection(old: Connection): MarkedConnection {
  let callsUnderWay = 0;
  async function closeIfFree(): Promise<void> {
    if (!(await holdsHook(old)) && callsUnderWay === 0) old.close();
  }
  return {
    ...old,
    isKept: true,
    call(method, params, deadline) {
      callsUnderWay++;
      const result = callInOldTerms(old, { method, ...params } as ControlCall, deadline);
      return result.finally(() => callsUnderWay--) as never;
    },
    async subscribe(topics, onUpdate) {
      await old.subscribe(topics, (update) => onUpdate(completed(update)));
      // The subscriber's own pings find an observer that doesn't answer.
      const checks = setInterval(() => closeIfFree().catch(() => {}), CHECK_MS);
      old.closed.then(() => clearInterval(checks));
    },
  };
}
