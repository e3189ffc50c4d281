import { addPool, checkNewName, deletePool, editModels, readModels, toolOf } from "@fleet/profiles";
import { FleetError, oneLine } from "@fleet/protocol";
import { columns, dim, span } from "@fleet/tui/internal/text";
import { canAsk, confirm } from "../../shared/confirm.js";
import { launchable, paths } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";
import { loadForms, profileChoice, tell, tellFaults, usageError } from "../../shared/pick-profile.js";
import { answered, refusalOf } from "../model/ask.js";

const NO_POOLS = "No pools. Add one with `fleet lb add`.";

export function listPools({ json }: { json?: boolean }): void {
  const file = readModels(paths);
  const pools = file.pools.map(({ name, models, strategy }) => {
    const member = file.profiles.find((profile) => models.includes(profile.name));
    return { name, tool: member ? toolOf(member, launchable()) : null, models, strategy };
  });
  const titles = ["NAME", "AGENT", "PROFILES"].map((title) => [dim(title)]);
  const rows = pools.map(({ name, tool, models }) =>
    [name, tool ?? "-", models.join(", ")].map((text) => [span(text)]),
  );
  if (json) printJson(pools);
  else if (pools.length > 0) printLines(columns([titles, ...rows]));
  else tell(NO_POOLS);
  tellFaults(file);
}

/** The agent is asked for first, so that no choice can mix two. */
async function askMembers(): Promise<string[]> {
  const { pick, pickSeveral } = await loadForms();
  const { profiles } = readModels(paths);
  if (profiles.length === 0)
    throw new FleetError("There are no profiles.", { hint: "Add one with `fleet model add`." });
  const groups = [...new Set(profiles.map((profile) => toolOf(profile, launchable())))].map((label) => {
    const value = profiles.filter((profile) => toolOf(profile, launchable()) === label);
    return { value, label, details: [value.map(({ name }) => name).join(", ")] };
  });
  const candidates = groups.length > 1 ? answered(await pick("A pool for which agent?", groups)) : profiles;
  return answered(await pickSeveral("Which profiles take turns?", candidates.map(profileChoice))).map(
    ({ name }) => name,
  );
}

async function askName(): Promise<string> {
  const { fillForm } = await loadForms();
  const check = ({ name }: { name: string }) => refusalOf((models) => checkNewName(models, "pool", name.trim()));
  const fields = [{ name: "name", label: "Name", placeholder: "such as team", check }] as const;
  return answered(await fillForm("New pool", fields)).name.trim();
}

export async function createPool({ name: given, models = [] }: { name?: string; models?: string[] }): Promise<void> {
  if ((given === undefined || models.length === 0) && !canAsk()) {
    throw usageError("A pool needs a name and profiles.", "Add --name NAME --models a,b.");
  }
  if (given !== undefined) checkNewName(readModels(paths), "pool", given);
  const members = models.length > 0 ? models : await askMembers();
  const name = given ?? (await askName());
  await editModels(paths, (file) => addPool(file, name, members, launchable()));
  tell(`Added the pool "${name}".`);
}

async function pickToDelete(): Promise<string> {
  const { pools } = readModels(paths);
  if (pools.length === 0) throw new FleetError(NO_POOLS);
  if (!canAsk()) throw usageError("Name a pool.", `The pools are: ${pools.map(({ name }) => name).join(", ")}.`);
  const choices = pools.map(({ name, models }) => ({ value: name, label: name, details: [models.join(", ")] }));
  const name = answered(await (await loadForms()).pick("Delete which pool?", choices));
  answered(await confirm(`Delete the pool "${oneLine(name)}"?`));
  return name;
}

export async function removePool({ pool }: { pool?: string }): Promise<void> {
  const name = pool ?? (await pickToDelete());
  await editModels(paths, (models) => deletePool(models, name));
  tell(`Deleted the pool "${name}". Its profiles stay.`);
}
