import { FleetError } from "@fleet/protocol";
import { isUnknownCall } from "../client/first-release.js";

export const OLDER_FLEET = "Its machine has an older fleet.";

export const tooOld = (): FleetError => new FleetError(OLDER_FLEET, { hint: "Upgrade it there to do that." });

/** The other machine's own words advise restarting the observer, which would help on neither machine. */
export function explainUnknownCall(error: unknown): never {
  throw isUnknownCall(error) ? tooOld() : error;
}
