import { type WantedState, waitForAny, waitForState } from "@fleet/observer-core/client";
import { oneLine } from "@fleet/protocol";
import { sources } from "../../shared/context.js";

export async function printAwaitedState(
  selector: string | undefined,
  states: WantedState[],
  until: number | undefined,
): Promise<void> {
  const options = { since: performance.timeOrigin, until, onWaiting: console.error };
  if (selector !== undefined) return console.log(await waitForState(sources, selector, states, options));
  const { id, name, state } = await waitForAny(sources, states, options);
  console.error(oneLine(`${name}: ${state}`));
  console.log(oneLine(id));
}
