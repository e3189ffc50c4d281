import { readModels, type ShownProfile, shownProfile } from "@fleet/profiles";
import { columns, dim, span } from "@fleet/tui/internal/text";
import { launchable, paths } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";
import { tell, tellFaults } from "../../shared/pick-profile.js";

const COLUMNS: [title: string, cell: (profile: ShownProfile) => string | null][] = [
  ["NAME", ({ name }) => name],
  ["AGENT", ({ tool }) => tool],
  ["MODEL", ({ model }) => model],
  ["KEY", ({ key, apiKeyEnv }) => (key === "env" ? `$${apiKeyEnv}` : (key ?? "none"))],
  ["BASE URL", ({ apiBaseUrl }) => apiBaseUrl],
  ["PROXY", ({ proxy }) => proxy],
  ["PERMISSIONS", ({ yolo }) => (yolo ? "off" : null)],
  ["ENV", ({ env }) => Object.keys(env).join(", ")],
];

export function listProfiles({ json }: { json?: boolean }): void {
  const models = readModels(paths);
  const profiles = models.profiles.map((profile) => shownProfile(profile, launchable()));
  const used = COLUMNS.filter(([, cell]) => profiles.some(cell));
  const rows = profiles.map((profile) => used.map(([, cell]) => [cell(profile) ? span(`${cell(profile)}`) : dim("-")]));
  if (json) printJson(profiles);
  else if (rows.length === 0) tell("No profiles. Add one with `fleet model add`.");
  else printLines(columns([used.map(([title]) => [dim(title)]), ...rows], process.stdout.columns || undefined));
  tellFaults(models);
}
