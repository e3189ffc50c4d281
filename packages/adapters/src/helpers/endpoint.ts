import { FleetError } from "@fleet/protocol";
import type { LaunchInput } from "../launch.js";

export const PROFILE_PROVIDER = "fleet-profile";
export const KEY_VARIABLE = "FLEET_API_KEY";

/** The endpoint to add as an extra provider, for an agent that has many. Undefined if the profile has none. */
export function endpointOf(
  label: string,
  { model, key, baseUrl }: LaunchInput,
): { baseUrl: string; model: string } | undefined {
  if (baseUrl && model) return { baseUrl, model };
  if (baseUrl) {
    throw new FleetError(`${label} has no default model for this profile's endpoint.`, {
      hint: "Give the profile a model.",
    });
  }
  if (!key) return undefined;
  throw new FleetError(`${label} can't tell which provider this profile's key is for.`, {
    hint: "Give the profile a base URL, or put the key in its env under the provider's own variable.",
  });
}
