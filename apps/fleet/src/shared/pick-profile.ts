import { type Models, problemsOf, readModels, toolOf } from "@fleet/profiles";
import { FleetError, type Profile, printable } from "@fleet/protocol";
import type { Choice } from "@fleet/tui/internal/forms";
import { canAsk } from "./confirm.js";
import { launchable, paths } from "./context.js";

/** Ink takes a while to load, and scripts have no use for it. */
export const loadForms = (): Promise<typeof import("@fleet/tui/internal/forms")> => import("@fleet/tui/internal/forms");

export const tell = (text: string): void => console.error(printable(text));

export const usageError = (message: string, hint: string): FleetError => new FleetError(message, { hint, exitCode: 2 });

export function tellFaults(models: Models): void {
  for (const message of problemsOf(models, launchable())) tell(`fleet: ${message} Correct it in ${paths.models}.`);
}

export const profileChoice = (profile: Profile): Choice<Profile> => ({
  value: profile,
  label: profile.name,
  details: [toolOf(profile, launchable()), profile.model ?? ""],
});

/** Undefined if the user cancels. Without a terminal it throws, and lists the names. */
export async function pickProfile(title = "Which profile?"): Promise<Profile | undefined> {
  const models = readModels(paths);
  const { profiles } = models;
  tellFaults(models);
  if (profiles.length === 0)
    throw new FleetError("There are no profiles.", { hint: "Add one with `fleet model add`." });
  if (!canAsk())
    throw usageError("Name a profile.", `The profiles are: ${profiles.map(({ name }) => name).join(", ")}.`);
  return (await loadForms()).pick(title, profiles.map(profileChoice));
}
