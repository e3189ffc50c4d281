import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { FleetError } from "@fleet/protocol";
import { errorCode, type FleetPaths, listFolder } from "@fleet/system";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { createApi, errorResponse, type Settings, type WebHost } from "./api.js";
import { ownSiteOnly } from "./guards.js";
import { Hub } from "./hub.js";

export interface WebServer {
  port: number;
  close(): void;
}

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".svg", "image/svg+xml"],
  [".png", "image/png"],
  [".webmanifest", "application/manifest+json"],
]);

const [SELF, NONE] = [["'self'"], ["'none'"]];
const POLICY = {
  defaultSrc: NONE,
  scriptSrc: SELF,
  styleSrc: SELF,
  connectSrc: SELF,
  imgSrc: SELF,
  manifestSrc: SELF,
  baseUri: NONE,
  formAction: NONE,
  frameAncestors: NONE,
};

function createApp(paths: FleetPaths, hub: Hub, settings: Settings, host: WebHost): Hono {
  const { pageFolder } = host;
  const app = new Hono();
  app.use(secureHeaders({ contentSecurityPolicy: POLICY, xFrameOptions: "DENY", strictTransportSecurity: false }));
  app.use((c, next) => {
    c.header("Cache-Control", "no-store");
    return next();
  }, ownSiteOnly(settings));
  app.route("/api", createApi(paths, hub, settings, host));
  // The page holds no data, so it needs no token. Its files are read once: no request's path reaches the disk.
  for (const name of listFolder(pageFolder)) {
    const bytes = new Uint8Array(readFileSync(join(pageFolder, name)));
    app.get(name === "index.html" ? "/" : `/${name}`, (c) =>
      c.body(bytes, 200, { "Content-Type": TYPES.get(extname(name)) ?? "text/plain" }),
    );
  }
  return app.onError(errorResponse).notFound((c) => c.json({ error: "There is no such route." }, 404));
}

/** Serves the API and the page for the observer of this home, which must be answering. */
export async function startWebServer(paths: FleetPaths, settings: Settings, program: WebHost): Promise<WebServer> {
  const ending = new AbortController();
  const app = createApp(paths, await Hub.open(paths, ending.signal), settings, program);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const { host, port } = settings;
  try {
    await once(server.listen(port, host), "listening");
  } catch (cause) {
    ending.abort();
    const hint = errorCode(cause) === "EADDRINUSE" ? "Choose another with --port." : "Check --host and --port.";
    throw new FleetError(`fleet can't listen on ${host}, port ${port} (${errorCode(cause)}).`, { hint, cause });
  }
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      ending.abort();
      server.close().closeAllConnections();
    },
  };
}
