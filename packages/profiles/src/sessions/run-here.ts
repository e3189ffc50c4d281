import { exitCodeOf, startLaunch } from "../launch/start.js";
import { carryOut, type Start } from "./start.js";

/** An agent that fails sooner than this has failed to start. */
const STARTS_WITHIN_MS = 5000;

class FailedStart extends Error {
  constructor(readonly code: number) {
    super();
  }
}

/** Runs the agent in this terminal, and resolves with its exit code. */
export const runHere = (start: Start): Promise<number> =>
  carryOut(start, async (launch) => {
    const startedAt = performance.now();
    const code = exitCodeOf(await startLaunch(launch).ended);
    if (code !== 0 && performance.now() - startedAt < STARTS_WITHIN_MS) throw new FailedStart(code);
    return code;
  }).catch((error: unknown) => (error instanceof FailedStart ? error.code : Promise.reject(error)));
