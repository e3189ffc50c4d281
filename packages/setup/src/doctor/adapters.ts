import { problemOf, readAdded, remedyFor } from "@fleet/adapter-host";
import { FleetError } from "@fleet/protocol";
import type { SetupContext } from "../hooks/site.js";
import { fault, ok, type Verdict } from "./finding.js";

export function checkCustomAdapters({ paths, place }: SetupContext): [name: string, verdict: Verdict][] {
  try {
    return readAdded(paths).map((added) => {
      const problem = problemOf(paths, added, place);
      return [added.name, problem ? fault({ problem, remedy: remedyFor(added) }) : ok(added.source)];
    });
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    return [["added.json", fault({ problem: error.message, remedy: error.hint })]];
  }
}
