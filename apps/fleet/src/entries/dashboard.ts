// People open this as a popup all day. Nothing that this file imports may bring in zod, yargs or Ink.
import { runDashboard } from "@fleet/tui";
import { reportFailure } from "../shared/failure.js";
import { connectOrStart } from "../shared/observer.js";

export const showDashboard = (): Promise<void> =>
  runDashboard({
    connect: connectOrStart,
    loadRest: async () => (await import("./dashboard-actions.js")).actions,
  }).catch(reportFailure);
