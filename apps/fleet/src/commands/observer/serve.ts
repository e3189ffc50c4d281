import { existsSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { installRuntime } from "@fleet/hook-client/internal";
import { startObserver } from "@fleet/observer-core";
import { unlessUnavailable } from "@fleet/system";
import { type Starts, stopWebServer, syncWebServer } from "@fleet/web";
import manifest from "../../../package.json" with { type: "json" };
import { paths, runtime, sources } from "../../shared/context.js";
import { searchHistory } from "./search-history.js";

const starts = async (): Promise<Starts> => (await import("./page-starts.js")).pageStarts;

/** Runs the observer in this process until a signal stops it. */
export async function serveObserver(onReady?: () => void): Promise<void> {
  // V8 would let garbage grow to several times the live heap, as it does while a long transcript is read. The flag is
  // set here because on the command line, a Node that no longer knows it would refuse to start.
  setFlagsFromString("--heap-growing-percent=60");
  const page = join(runtime.bundles, "page");
  const observer = await startObserver({
    ...sources,
    version: manifest.version,
    syncServices: () => syncWebServer(paths, { pageFolder: page, searchHistory, starts }),
  });
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, observer.stop);
  // After an upgrade of fleet or Node, the installed hook script and clients follow. No agent's settings change.
  if (existsSync(paths.launcher)) unlessUnavailable(() => installRuntime(paths, runtime));
  onReady?.();
  await observer.stopped;
  stopWebServer();
}
