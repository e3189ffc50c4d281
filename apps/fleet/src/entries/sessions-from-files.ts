import { readSessions } from "@fleet/observer-core";
import type { Session } from "@fleet/protocol";
import { sources } from "../shared/context.js";

/** A separate bundle from quick.ts, which then loads zod and the adapters only when no observer answers. */
export const sessionsFromFiles = async (): Promise<Session[]> => (await readSessions(sources)).sessions;
