import { parseEvent } from "@fleet/protocol";
import * as z from "zod";
import type { Report } from "./complete.js";

/** It is journalled and published like any event, but belongs to no session: the reducer doesn't know its name. */
export const TEST_EVENT = "HookTest";

const TestInput = z.strictObject({ fleet_test: z.string().min(1) });

/** Input for any agent's hook, which comes out as a test event with `token` for its session id. */
export const testInput = (token: string): string => JSON.stringify({ fleet_test: token });

export function testReport(tool: string, payload: unknown, timestamp: number): Report | undefined {
  const token = TestInput.safeParse(payload).data?.fleet_test;
  const event = token && parseEvent({ event: TEST_EVENT, via: "hook" });
  return event ? { ...event, tool, session_id: token, timestamp } : undefined;
}
