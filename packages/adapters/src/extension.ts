import type { HookEvent } from "./hook-setup.js";
import type { Place } from "./place.js";

/** For an agent that loads JavaScript in place of running commands. The whole file is fleet's. */
export interface ExtensionSetup {
  file(place: Place): string;
  /** All that `source` reports. */
  events: readonly Omit<HookEvent, "since">[];
  /**
   * The body of an ES module. fleet puts three functions before it. None throws, waits or keeps the agent alive.
   * - `report(event, fields)` sends the fields and a `timestamp` to `normalize`, in order and with the middle of long texts cut.
   * - `ask(event, fields, onAnswer)` sends a request whole. If the user answers it in fleet, `onAnswer` gets the value
   *   of `answers.hook.output`.
   * - `quietly(handler)` makes a handler that returns nothing and never fails.
   *
   * One that calls `takeOrders` gets that too, as a plugin does.
   */
  source: string;
}
