import { ConfigFile, FleetError, oneLine } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import * as z from "zod";
import { closestOf } from "../../shared/closest.js";

/** One value of config.json. */
export interface Setting {
  /** Dotted, as in `alerts.bell`. */
  key: string;
  schema: z.ZodType;
}

function settingsIn(schema: z.ZodType, path: string[]): Setting[] {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : schema;
  if (!(inner instanceof z.ZodObject)) return [{ key: path.join("."), schema }];
  return Object.entries(inner.shape).flatMap(([name, child]) => settingsIn(child, [...path, name]));
}

export const SETTINGS = settingsIn(ConfigFile, []);

export function unknownKey(key: string): FleetError {
  const keys = SETTINGS.map((setting) => setting.key);
  const closest = closestOf(keys, key);
  const hint = closest ? `Did you mean ${closest}?` : ["The settings are:", ...keys].join("\n  ");
  return new FleetError(`There is no setting "${oneLine(key, 60)}".`, { hint, exitCode: 2 });
}

/** A word from the command line is taken as text where the setting allows that, and otherwise as JSON. */
export function parseValue({ key, schema }: Setting, word: string): unknown {
  const asText = schema.safeParse(word);
  if (asText.success) return asText.data;
  const json = parseJson(word);
  const asJson = json.ok ? schema.safeParse(json.value) : undefined;
  if (asJson?.success) return asJson.data;
  throw new FleetError(`${key} can't be "${oneLine(word, 60)}": ${asText.error.issues[0]?.message}.`, {
    hint: `${schema.description}. The default is ${JSON.stringify(schema.parse(undefined))}.`,
    exitCode: 2,
  });
}
