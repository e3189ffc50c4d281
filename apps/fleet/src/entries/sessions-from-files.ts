import { readSessions } from "@fleet/observer-core";
import type { Session } from "@fleet/protocol";
import { sources } from "../shared/context.js";

/** It is built apart from quick.ts, which needs zod and the adapters only when no observer answers. */
export const sessionsFromFiles = async (): Promise<Session[]> => (await readSessions(sources)).sessions;
