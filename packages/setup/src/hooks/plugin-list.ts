import { FleetError } from "@fleet/protocol";
import type { HookOrigin } from "@fleet/protocol/internal";
import { parseStrictly } from "@fleet/system";
import { append, nodeAt, paddingOf, remove } from "../settings/edits.js";
import type { SettingsFile } from "../settings/file.js";
import { repeatedKey } from "../settings/json.js";
import { asBeforeInstall, keyOf, tidy, UNKNOWN_ORIGIN } from "./edit.js";

type List = { key: string; item: string };

/** Where the list names the plugin, or -1. Throws for a file in which the list has no clear place. */
function indexIn({ path, text = "" }: SettingsFile, { key, item }: List): number {
  const root = parseStrictly(path, text, { comments: true, trailingCommas: true });
  const list = nodeAt(text, [key]);
  if (root && (root.type !== "object" || repeatedKey(text, key) || (list && list.type !== "array")))
    throw new FleetError(`${path} must hold a JSON object with at most one "${key}", which is an array.`, {
      hint: "Mend it.",
    });
  return list?.children?.findIndex(({ value }) => value === item) ?? -1;
}

/** The file with the item in its list, and what it takes to restore the file. */
export function withListItem(
  file: SettingsFile,
  list: List,
  known: HookOrigin = UNKNOWN_ORIGIN,
): { text: string; origin: HookOrigin } {
  const { text = "" } = file;
  if (indexIn(file, list) >= 0) return { text, origin: known };
  if (!nodeAt(text, [])) {
    const origin = {
      created: file.text === undefined,
      blank: file.text === undefined ? null : text.slice(text.trimEnd().length),
      empty: {},
    };
    const comments = text.trimEnd();
    return { text: `${comments && `${comments}\n`}${JSON.stringify({ [list.key]: [list.item] }, null, 2)}\n`, origin };
  }
  const paddings = [[], [list.key]].map((path) => [keyOf(path), paddingOf(text, path)]);
  const origin = {
    ...UNKNOWN_ORIGIN,
    empty: Object.fromEntries(paddings.filter(([, padding]) => padding !== undefined)),
  };
  return {
    text: nodeAt(text, [list.key]) ? append(text, [list.key], list.item) : append(text, [], [list.item], list.key),
    origin,
  };
}

/** The file as it was before the item was added. Undefined if there was none. */
export function withoutListItem(
  file: SettingsFile,
  list: List,
  origin: HookOrigin = UNKNOWN_ORIGIN,
): string | undefined {
  const index = indexIn(file, list);
  if (file.text === undefined || index < 0) return file.text;
  return asBeforeInstall(tidy(remove(file.text, [list.key, index]), [list.key], origin), {}, origin);
}
