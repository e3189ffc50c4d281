import { statSync } from "node:fs";
import type { Adapter, Place } from "@fleet/adapters";
import { readText, unlessUnavailable } from "@fleet/system";

/**
 * Some agents also run the hooks that were installed for another agent. Such input is a duplicate if the agent had its
 * own hooks when it started. In doubt it is kept: the reducer copes with a repeated event, but not a missing one.
 */
export function hadOwnHooks({ name, hooks }: Adapter, place: Place, startedAt: number): boolean {
  if (!hooks) return false;
  const file = hooks.file(place);
  const changedAt = unlessUnavailable(() => statSync(file).mtimeMs) ?? Number.POSITIVE_INFINITY;
  const text = changedAt <= startedAt ? readText(file) : undefined;
  return hooks.events.every((event) => text?.includes(`/hooks/hook' ${name} ${event.name};`));
}
