import { FleetError } from "@fleet/protocol";
import {
  applyPlan,
  type FileChange,
  hookStatus,
  planInstall,
  planRemove,
  quickHookStatus,
  repositoryRoot,
} from "@fleet/setup";
import { canAsk } from "../../shared/confirm.js";
import { paths, place, runtime } from "../../shared/context.js";
import { connectIfRunning } from "../../shared/observer.js";
import { agreeTo, printChanges, printDiffs, printFaults, printStatus, printSteps } from "./print.js";

interface Options {
  action: "status" | "install" | "remove" | "uninstall";
  tools?: string[];
  repo?: string;
  yes?: boolean;
  dryRun?: boolean;
  diff?: boolean;
  json?: boolean;
}

const context = { paths, place, runtime };
const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

/** A removal says nothing of the agents that had no hooks. */
const worthListing = (action: Options["action"], changes: FileChange[]): FileChange[] =>
  changes.filter((change) => action === "install" || change.action !== "none" || change.notes[0]);

export async function runHooks({
  action,
  tools,
  repo,
  yes,
  dryRun = false,
  diff = false,
  json,
}: Options): Promise<void> {
  const cwd = process.cwd();
  const selection = { tools, repo: repo === "" ? repositoryRoot(cwd) : repo, cwd };
  if (action === "status") {
    const status = await hookStatus(context, selection);
    return json ? printJson(status) : printStatus(status);
  }

  const plan = action === "install" ? await planInstall(context, selection) : planRemove(context, selection);
  const planned = plan.steps.map(({ change }) => change);
  const asks = !yes && !dryRun && canAsk() && planned.some((change) => change.action !== "none");
  if (asks && !(await agreeTo("Go ahead?", worthListing(action, planned), diff))) {
    printFaults(planned);
    throw new FleetError("Nothing was changed.");
  }
  const changes = dryRun ? planned : await applyPlan(context, plan);
  // The observer should be no older than the hooks that report to it.
  if (action === "install" && !dryRun) (await connectIfRunning(console.error))?.close();
  const written = changes.filter(({ error }) => !error && !dryRun && action === "install").map(({ file }) => file);
  const status = quickHookStatus(context, selection).filter(({ file }) => written.includes(file));

  if (json) {
    const userSteps = status.flatMap(({ tool, userSteps }) => userSteps.map((step) => ({ tool, ...step })));
    printJson({ action: plan.kind, dryRun, changes, userSteps });
  } else {
    if (!asks && (dryRun || diff)) printDiffs(process.stdout, dryRun ? changes : changes.filter(({ error }) => !error));
    printChanges(process.stdout, worthListing(action, changes), dryRun ? "planned" : "done", dryRun || diff);
    if (action !== "install" && changes.every((change) => change.action === "none" && !change.error)) {
      console.log("There are no hooks of fleet's to remove.");
    }
    printSteps(status);
  }
  printFaults(changes);
  if (changes.some(({ error }) => error)) process.exitCode = 1;
}
