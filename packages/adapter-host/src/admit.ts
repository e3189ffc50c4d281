import type { Place } from "@fleet/adapters";
import { type AddedAdapter, FleetError } from "@fleet/protocol";
import { guard } from "./guard.js";
import { loadModule } from "./load.js";
import type { Located } from "./locate.js";
import { trialProblem } from "./trial.js";

const isSame = (a: Located, b: Located): boolean =>
  a.source === b.source || a.file === b.file || (a.package !== null && a.package === b.package);

/** Checks an adapter against the interface and the others, and returns what is to be stored of it. */
export function admit(located: Located, others: AddedAdapter[], place: Place): AddedAdapter {
  const refusal = (problem: string, hint = "Mend that, then add it again."): FleetError =>
    new FleetError(`${located.source} was not added: ${problem.replace(/\.$/, "")}.`, { hint });
  const loaded = loadModule(located.file);
  if ("fault" in loaded) throw refusal(loaded.fault.problem);
  const { name, label } = loaded.adapter;
  const rival = others.find((other) => other.name === name && !isSame(other, located));
  if (rival)
    throw refusal(`the name "${name}" is taken by ${rival.source}`, `Run \`fleet adapter remove ${name}\` first.`);
  const added = { name, label, ...located, hooks: null };
  const problem = trialProblem(added, place);
  if (problem) throw refusal(problem);
  const { hooks } = guard(loaded.adapter, added, () => {});
  return { ...added, hooks: hooks ? { ...JSON.parse(JSON.stringify(hooks)), file: hooks.file(place) } : null };
}
