import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { addFromSource, isBuiltIn, problemOf, readAdded, replaceAdded } from "@fleet/adapter-host";
import { builtInAdapters } from "@fleet/adapters/built-in";
import { installRuntime } from "@fleet/hook-client/internal";
import { stopObserver } from "@fleet/observer-core/client";
import { type AddedAdapter, FleetError, printable } from "@fleet/protocol";
import { applyPlan, planRemove } from "@fleet/setup";
import { columns, dim, span } from "@fleet/tui/internal/text";
import { loadAdapters, paths, place, runtime } from "../../shared/context.js";
import { connectOrStart } from "../../shared/observer.js";
import { printJson, printLines } from "../../shared/output.js";
import { printChanges, printFaults } from "../hooks/print.js";

const tell = (line: string): void => console.error(printable(line));

/** A process can't load a module anew, so a running observer starts again. Events wait for it in the inbox. */
async function takeEffect(): Promise<void> {
  if (existsSync(paths.launcher)) installRuntime(paths, { ...runtime, adapters: loadAdapters() });
  if (await stopObserver(paths)) (await connectOrStart()).close();
}

export async function addAdapter(source: string): Promise<void> {
  const others = readAdded(paths);
  const added = await addFromSource(paths, place, source);
  await takeEffect();
  const { name, label, hooks } = added;
  tell(`${others.some((other) => other.name === name) ? "Updated" : "Added"} ${label}, as "${name}".`);
  if (hooks) tell(`To connect it, run \`fleet hooks install --tools ${name}\`.`);
}

async function removeHooks({ name, label }: AddedAdapter): Promise<void> {
  const context = { paths, place, runtime };
  if (!runtime.adapters.some((adapter) => adapter.name === name && adapter.hooks)) return;
  const changes = await applyPlan(context, planRemove(context, { tools: [name] }));
  const made = changes.filter(({ action }) => action !== "none");
  printChanges(process.stdout, made, "done");
  printFaults(changes);
  if (changes.some(({ error }) => error)) {
    throw new FleetError(`${label} stays, as its hooks couldn't be removed.`, { hint: "Mend that, then try again." });
  }
}

export async function removeAdapter(given: string): Promise<void> {
  const all = readAdded(paths);
  const added = all.find(({ name }) => name === given) ?? all.find((other) => other.package === given);
  if (!added && isBuiltIn(given)) {
    throw new FleetError(`"${given}" is built in.`, {
      hint: `\`fleet hooks remove --tools ${given}\` disconnects it.`,
    });
  }
  if (!added) throw new FleetError(`No adapter "${given}" has been added.`, { hint: "See `fleet adapter list`." });
  // If a later fleet has a built-in adapter of this name, the hooks and the client belong to that one.
  if (!isBuiltIn(added.name)) {
    await removeHooks(added);
    rmSync(join(paths.hooks, "clients", `${added.name}.cjs`), { force: true });
  }
  await replaceAdded(paths, added.name);
  await takeEffect();
  tell(`Removed ${added.label}.`);
}

export function listAdapters(json = false): void {
  const own = { builtIn: true, source: null, version: null, problem: null };
  const rows = [
    ...builtInAdapters.map(({ name, label }) => ({ name, label, ...own })),
    ...readAdded(paths).map((added) => {
      const { name, label, source, version } = added;
      return { name, label, builtIn: false, source, version, problem: problemOf(paths, added, place) ?? null };
    }),
  ];
  const cells = rows.map(({ name, label, source, problem }) => [
    [span(name)],
    [span(label)],
    [source ? span(source) : dim("built in"), span(problem ? `  ${problem}` : "", { colour: "red" })],
  ]);
  if (json) printJson(rows);
  else printLines(columns([["NAME", "AGENT", "FROM"].map((title) => [dim(title)]), ...cells]));
}
