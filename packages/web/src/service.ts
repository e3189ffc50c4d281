import { WebFile } from "@fleet/protocol";
import { type FleetPaths, readUserFile } from "@fleet/system";
import type { WebHost } from "./server/api.js";
import type { WebServer } from "./server/server.js";
import { saveWebSettings } from "./settings.js";

let running: { server: WebServer; settings: string } | undefined;

export function stopWebServer(): void {
  running?.server.close();
  running = undefined;
}

/** Starts, restarts or stops the observer's web server to match web.json. Its code is loaded only once it is on. */
export async function syncWebServer(paths: FleetPaths, host: WebHost): Promise<void> {
  const stored = readUserFile(paths.web, WebFile);
  if (JSON.stringify(stored) === running?.settings) return;
  stopWebServer();
  if (!stored.enabled) return;
  const { startWebServer } = await import("./server/server.js");
  const { token, ingestSecret } = stored;
  const settings = token && ingestSecret ? { ...stored, token, ingestSecret } : saveWebSettings(paths);
  const server = await startWebServer(paths, settings, host);
  // A port that was found stays, so that links and forwarders outlast a restart.
  if (settings.port === 0) saveWebSettings(paths, { port: server.port });
  running = { server, settings: JSON.stringify(readUserFile(paths.web, WebFile)) };
}
