import { waitForState } from "@fleet/observer-core/client";
import type { State } from "@fleet/protocol";
import { sources } from "../../shared/context.js";

export async function printAwaitedState(selector: string, states: State[], until: number | undefined): Promise<void> {
  console.log(
    await waitForState(sources, selector, states, { since: performance.timeOrigin, until, onWaiting: console.error }),
  );
}
