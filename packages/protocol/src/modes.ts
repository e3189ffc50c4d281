import { FleetError } from "./error.js";
import type { Mode } from "./request.js";

/** Throws unless the request offers this mode. An older observer would ignore the mode and still approve. */
export function checkMode(mode: string | undefined, modes: readonly Mode[] = []): void {
  if (mode === undefined || modes.some(({ id }) => id === mode)) return;
  const choices = modes.map(({ id, label }) => `${id} (${label})`).join(", ");
  throw new FleetError(`This request offers no mode "${mode}".`, {
    hint: choices ? `Choose one of ${choices}.` : "Leave the mode out: only a plan that fleet can approve takes one.",
    exitCode: 2,
  });
}
