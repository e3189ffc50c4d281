import { networkInterfaces } from "node:os";
import { connectToObserver } from "@fleet/observer-core/client";
import { FleetError, type WebFile } from "@fleet/protocol";
import { forwarderScript, inUrl, isLoopback, newSecret, readWebSettings, saveWebSettings } from "@fleet/web";
import { renderUnicodeCompact } from "uqr";
import { canAsk, confirm } from "../../shared/confirm.js";
import { paths } from "../../shared/context.js";
import { reloadObserver } from "../../shared/observer.js";
import { printJson } from "../../shared/output.js";

interface StartOptions {
  port?: number;
  host?: string;
  name?: string[];
  rotate?: boolean;
  yes?: boolean;
  json?: boolean;
}

const POWER = "Whoever has the link can read your agents' prompts, approve their commands and send them prompts.";

function urlOf({ host, port }: WebFile): string {
  const outside = Object.values(networkInterfaces())
    .flatMap((each) => each ?? [])
    .find(({ internal, family }) => !internal && family === "IPv4");
  return `http://${inUrl(["0.0.0.0", "::"].includes(host) ? (outside?.address ?? "127.0.0.1") : host)}:${port}`;
}

async function checkConsent(yes: boolean | undefined): Promise<void> {
  if (yes || (canAsk() && (await confirm(`${POWER} Start?`)))) return;
  throw new FleetError(canAsk() ? "Nothing was started." : POWER, {
    hint: canAsk() ? undefined : "Add --yes to start it without a terminal.",
  });
}

export async function startWeb({ port, host = "127.0.0.1", name, rotate, yes, json }: StartOptions): Promise<void> {
  if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port <= 65_535)) {
    throw new FleetError("--port takes a number up to 65535, or 0 for any free one.", { exitCode: 2 });
  }
  if (!isLoopback(host))
    console.error(
      `Warning: on ${host} other machines can connect, and plain HTTP shows them the token. Prefer Tailscale or an SSH tunnel.`,
    );
  await checkConsent(yes);
  const before = readWebSettings(paths);
  const token = rotate ? newSecret() : before.token;
  saveWebSettings(paths, { enabled: true, host, port: port ?? before.port, names: name ?? before.names, token });
  try {
    await reloadObserver("start");
  } catch (error) {
    saveWebSettings(paths, { ...before, token });
    await Promise.allSettled([reloadObserver()]);
    throw error;
  }
  const settings = readWebSettings(paths);
  const url = urlOf(settings);
  // After the #, so that the token is in no request line and no log.
  const link = `${url}/#${settings.token}`;
  if (json) return printJson({ url, token: settings.token, ingestSecret: settings.ingestSecret, link });
  console.error(renderUnicodeCompact(link));
  console.log(link);
}

export async function stopWeb(): Promise<void> {
  if (readWebSettings(paths).enabled) saveWebSettings(paths, { enabled: false });
  await reloadObserver();
  console.error("The web server is off.");
}

export async function webStatus({ json }: { json?: boolean }): Promise<void> {
  const settings = readWebSettings(paths);
  const connection = await connectToObserver(paths);
  const status = await connection?.call("status", {}).finally(connection.close);
  const fault = settings.enabled ? (status ? (status.faults.services ?? null) : "No observer runs.") : null;
  const running = settings.enabled && fault === null;
  if (json) printJson({ enabled: settings.enabled, running, url: running ? urlOf(settings) : null, fault });
  else console.log(running ? `on: ${urlOf(settings)}` : fault ? `on, but not listening. ${fault}` : "off");
}

export function printForwarder(url = ""): void {
  process.stdout.write(
    forwarderScript(url, readWebSettings(paths).ingestSecret ?? saveWebSettings(paths).ingestSecret),
  );
}
