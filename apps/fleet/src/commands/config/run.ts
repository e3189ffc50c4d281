import { ConfigFile, FleetError, oneLine, printable } from "@fleet/protocol";
import { amendUserFile, readUserFile, type Stored } from "@fleet/system";
import { columns, dim, span } from "@fleet/tui/internal/text";
import { canAsk, confirm } from "../../shared/confirm.js";
import { paths } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";
import { parseValue, SETTINGS, unknownKey } from "./settings.js";

const isSection = (value: unknown): value is Stored =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const valueAt = (config: unknown, key: string): unknown =>
  key.split(".").reduce((value, name) => (isSection(value) ? value[name] : undefined), config);

function withValue(section: Stored, [name = "", ...rest]: string[], value: unknown): Stored {
  if (rest.length === 0) return { ...section, [name]: value };
  const inner = section[name] ?? {};
  if (isSection(inner)) return { ...section, [name]: withValue(inner, rest, value) };
  throw new FleetError(`${paths.config} has a wrong value. ${name}: expected an object.`, {
    hint: "Correct or remove it.",
  });
}

export function getSettings({ key, json }: { key?: string; json?: boolean }): void {
  const settings = SETTINGS.filter((setting) => key === undefined || `${setting.key}.`.startsWith(`${key}.`));
  if (settings.length === 0) throw unknownKey(key ?? "");
  const config = readUserFile(paths.config, ConfigFile);
  const value = key === undefined ? config : valueAt(config, key);
  if (json) printJson(value);
  else if (!isSection(value)) console.log(printable(String(value)));
  else {
    // In a list, a URL shows only its host: the rest of a webhook's address is its secret.
    const discreet = (text: string): string =>
      /^https?:/.test(text) && URL.canParse(text) ? `${new URL(text).origin}/…` : text;
    const shown = (name: string): string => oneLine(discreet(String(valueAt(config, name))), 40) || '""';
    const rows = settings.map(({ key, schema }) => [[span(key)], [span(shown(key))], [dim(schema.description ?? "")]]);
    printLines(columns(rows));
  }
}

async function allowControl(): Promise<void> {
  const risk = "Any program that runs as you, an agent included, could then approve requests and type into sessions.";
  if (!canAsk())
    throw new FleetError(`control.enabled stays as it was. ${risk}`, { hint: "Add --yes to agree.", exitCode: 2 });
  if (!(await confirm(`${risk}\nTurn on control.enabled?`))) throw new FleetError("Nothing was changed.");
}

export async function setSetting({
  key,
  value: word,
  yes,
}: {
  key: string;
  value: string;
  yes?: boolean;
}): Promise<void> {
  const setting = SETTINGS.find((known) => known.key === key);
  if (!setting) throw unknownKey(key);
  const value = parseValue(setting, word);
  if (key === "control.enabled" && value === true && !yes) await allowControl();
  await amendUserFile(paths, paths.config, (stored) => withValue(stored, key.split("."), value));
  console.error(printable(`${key} is now ${JSON.stringify(value)}.`));
  // Throws if another value is still wrong. The observer ignores the whole file until all are corrected.
  readUserFile(paths.config, ConfigFile);
}
