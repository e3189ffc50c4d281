import { dirname, join } from "node:path";
import type { Adapter, Place } from "@fleet/adapters";
import { InstalledFiles } from "@fleet/protocol";
import { type FleetPaths, isSamePath, readJson } from "@fleet/system";
import type { Account } from "./catalogue.js";

/** An agent's variables as a session or an earlier reading had them. */
export interface KnownVariables {
  tool: string;
  env: Place["env"];
}

const folders = (path: string): string[] => (dirname(path) === path ? [] : [dirname(path), ...folders(dirname(path))]);

/** The variables that lead an agent to a hook file in which fleet has installed. */
const leadingTo = ({ variables = [], hooks }: Adapter, home: string, file: string): Place["env"][] =>
  variables
    .flatMap((name) => folders(file).map((folder) => ({ [name]: folder })))
    .filter((env) => hooks?.file({ home, env }) === file)
    .slice(0, 1);

/** Only the variables that name a folder or a file. */
export function accountOf(adapter: Adapter, env: Place["env"]): Account {
  const pairs = (adapter.variables ?? []).flatMap((name) =>
    /\/|\.db$/.test(env[name] ?? "") ? [[name, env[name] ?? ""]] : [],
  );
  return { adapter, env: Object.fromEntries(pairs) };
}

/** Each agent's usual folder, the one that this shell names, and those that fleet has met. */
export function knownAccounts(
  paths: FleetPaths,
  { home, env }: Place,
  adapters: readonly Adapter[],
  met: readonly KnownVariables[],
): Account[] {
  const installed = InstalledFiles.safeParse(readJson(join(paths.hooks, "installed.json"))).data?.files ?? [];
  return adapters.flatMap((adapter) => {
    if (!adapter.history) return [];
    const own = <T extends { tool: string }>(all: readonly T[]): T[] => all.filter(({ tool }) => tool === adapter.name);
    const all = [
      {},
      env,
      ...own(installed).flatMap(({ file }) => leadingTo(adapter, home, file)),
      ...own(met).map((each) => each.env),
    ];
    const distinct = [
      ...new Map(
        all.map((each) => accountOf(adapter, each)).map((account) => [JSON.stringify(account.env), account]),
      ).values(),
    ];
    // Two ways to one folder would have it read twice.
    const folderOf = (account: Account): string => adapter.folder?.({ home, env: account.env }) ?? "";
    const isAlias = (a: Account, b: Account): boolean =>
      folderOf(a) !== folderOf(b) && isSamePath(folderOf(a), folderOf(b));
    return distinct.filter((account, index) => !distinct.slice(0, index).some((other) => isAlias(account, other)));
  });
}
