// The demo's own observer. It ends when its stdin does, so it also cleans up after a dashboard that was killed.

import { once } from "node:events";
import { startObserver } from "@fleet/observer-core";
import manifest from "../../package.json" with { type: "json" };
import { createDemoHome } from "../commands/demo/home.js";
import { recordings } from "../commands/demo/recordings.js";
import { markSeen, replay } from "../commands/demo/replay.js";
import { allAdapters } from "../shared/context.js";
import { reportFailure } from "../shared/failure.js";

async function serveDemo(): Promise<void> {
  const signals = ["SIGTERM", "SIGINT", "SIGHUP"].map((signal) => once(process, signal));
  const dismissed = Promise.race([once(process.stdin.resume(), "close"), ...signals]);
  const { home, paths } = createDemoHome(recordings);
  replay(recordings, home, paths);
  // It looks only for agents that have this home, so it finds none of the user's.
  const observer = await startObserver({
    paths,
    adapters: allAdapters(),
    place: { home, env: {} },
    version: manifest.version,
  });
  await markSeen(recordings, paths);
  process.stdout.on("error", observer.stop).write(`${JSON.stringify(home)}\n`);
  await Promise.race([dismissed, observer.stopped]);
  observer.stop();
}

await serveDemo().catch(reportFailure);
process.exit();
