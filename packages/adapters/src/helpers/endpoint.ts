import { FleetError } from "@fleet/protocol";
import type { LaunchInput } from "../launch.js";

export const PROFILE_PROVIDER = "fleet-profile";
export const KEY_VARIABLE = "FLEET_API_KEY";

/** For an agent of many providers, which gets the profile's endpoint as one more. Undefined if there is none. */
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
