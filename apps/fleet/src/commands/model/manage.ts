import {
  addProfile,
  changeProfile,
  checkFields,
  checkKey,
  deleteProfile,
  editModels,
  findProfile,
  type Models,
  type ProfileChange,
  readModels,
} from "@fleet/profiles";
import { oneLine } from "@fleet/protocol";
import { canAsk, confirm } from "../../shared/confirm.js";
import { launchable, paths } from "../../shared/context.js";
import { pickProfile, tell, usageError } from "../../shared/pick-profile.js";
import { answered, readSecret } from "./ask.js";

interface ProfileFlags {
  name?: string;
  tool?: string;
  model?: string;
  baseUrl?: string;
  proxy?: string;
  yolo?: boolean;
  /** False for `--no-key`. */
  key?: unknown;
  keyStdin?: boolean;
  keyEnv?: string;
  keyCommand?: string;
}

const KEY_FLAGS = "--key-stdin, --key-env, --key-command or --no-key";

/** A key from stdin is read later, so that nobody types one for a command that is then refused. */
function changeOf(flags: ProfileFlags): ProfileChange {
  const { name, tool, model, baseUrl, proxy, yolo, key, keyStdin, keyEnv, keyCommand } = flags;
  if (key !== undefined && key !== false) {
    throw usageError("Other users can read a command line, so no flag takes a key.", `Use ${KEY_FLAGS}.`);
  }
  if (keyEnv === "" || keyCommand === "") throw usageError("A key's flag is empty.", "For no key, use --no-key.");
  const { length: sources } = [key === false, keyStdin, keyEnv, keyCommand].filter(Boolean);
  if (sources > 1) throw usageError("A profile has one source of its key.", `Use one of ${KEY_FLAGS}.`);
  const keys = sources > 0 ? { apiKey: "", apiKeyEnv: keyEnv ?? "", apiKeyCommand: keyCommand ?? "" } : {};
  return { name, tool, model, ...keys, apiBaseUrl: baseUrl, proxy, yolo };
}

async function keyFromStdin(name: string): Promise<string> {
  const key = (await readSecret(`Key for ${name}`, "Key")).trim();
  checkKey(key);
  return key;
}

export async function add(flags: ProfileFlags): Promise<void> {
  const change = changeOf(flags);
  const attempt = (models: Models, more: ProfileChange = {}): void =>
    addProfile(models, { ...change, ...more, name: more.name ?? change.name }, launchable());
  if (change.name === undefined) {
    if (!canAsk()) throw usageError("A profile needs a name.", "Add --name NAME.");
    checkFields(change, launchable());
    const { askProfile } = await import("./profile-form.js");
    Object.assign(change, await askProfile("New profile", change, attempt));
  } else {
    attempt(readModels(paths));
    if (flags.keyStdin) change.apiKey = await keyFromStdin(change.name);
    else if (change.apiKey === undefined && canAsk()) {
      change.apiKey = (await readSecret(`Key for ${change.name}`, "Key", "none: use the agent's login")).trim();
    }
  }
  await editModels(paths, attempt);
  tell(`Added the profile "${change.name}".`);
}

export async function edit({ profile: given, ...flags }: ProfileFlags & { profile?: string }): Promise<void> {
  let change = changeOf(flags);
  const profile = given === undefined ? answered(await pickProfile("Edit which profile?")) : findProfile(paths, given);
  const attempt = (models: Models, tried = change): void => changeProfile(models, profile.name, tried, launchable());
  if (Object.values(change).some((value) => value !== undefined)) {
    attempt(readModels(paths));
    if (flags.keyStdin) change.apiKey = await keyFromStdin(profile.name);
  } else {
    if (!canAsk()) throw usageError("Say what to change.", "Add a flag such as --model; --help lists them.");
    change = await (await import("./profile-form.js")).askProfile(`Edit ${profile.name}`, profile, attempt);
  }
  await editModels(paths, attempt);
  tell(`Saved the profile "${change.name ?? profile.name}".`);
}

async function pickToDelete(): Promise<string> {
  const { name } = answered(await pickProfile("Delete which profile?"));
  const pools = readModels(paths).pools.filter(({ models }) => models.includes(name));
  const from = pools.length > 0 ? `, and take it out of ${pools.map((pool) => pool.name).join(", ")}` : "";
  answered(await confirm(oneLine(`Delete the profile "${name}"${from}?`)));
  return name;
}

export async function remove({ profile }: { profile?: string }): Promise<void> {
  const name = profile ?? (await pickToDelete());
  const pools = await editModels(paths, (models) => deleteProfile(models, name));
  tell(`Deleted the profile "${name}".`);
  for (const { name, models } of pools) {
    tell(
      models.length > 0
        ? `The pool "${name}" now has ${models.join(", ")}.`
        : `Deleted the pool "${name}", which had no other.`,
    );
  }
}
