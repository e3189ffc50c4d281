import { once } from "node:events";
import { connect } from "node:net";
import { connectToObserver } from "@fleet/observer-core/client";
import { greeting, openLink, replaceHost } from "@fleet/observer-core/internal";
import { FleetError, HostsFile } from "@fleet/protocol";
import { HostName } from "@fleet/protocol/internal";
import { readUserFile } from "@fleet/system";
import { columns, dim, span } from "@fleet/tui/internal/text";
import manifest from "../../../package.json" with { type: "json" };
import { paths } from "../../shared/context.js";
import { connectOrStart, reloadObserver } from "../../shared/observer.js";
import { printJson, printLines } from "../../shared/output.js";

const readHosts = (): HostsFile => readUserFile(paths.hosts, HostsFile);

export async function addHost({
  name,
  ssh,
  command = "fleet",
}: {
  name: string;
  ssh?: string;
  command?: string;
}): Promise<void> {
  if (!HostName.safeParse(name).success) {
    const hint = "Use letters, digits, dots and hyphens, and give user@host with --ssh.";
    throw new FleetError(`"${name}" can't be a host's name.`, { hint, exitCode: 2 });
  }
  const host = { name, destination: ssh, command };
  const link = await openLink(host);
  const { version } = await link.call("status", {}).finally(link.close);
  replaceHost(paths, name, host);
  await reloadObserver("start");
  console.error(`Added ${name}, which runs fleet ${version}.`);
}

export async function removeHost({ name }: { name: string }): Promise<void> {
  if (!readHosts().hosts.some((host) => host.name === name)) {
    throw new FleetError(`There is no host ${name}.`, { hint: "`fleet host list` lists them." });
  }
  replaceHost(paths, name);
  await reloadObserver("start");
}

export async function listHosts({ json }: { json?: boolean }): Promise<void> {
  const connection = await connectToObserver(paths);
  const status = await connection?.call("status", {}).finally(connection.close);
  const hosts = readHosts().hosts.map(({ name, destination = name }) => ({
    name,
    destination,
    connected: status?.hosts.includes(name) ?? false,
    fault: status ? (status.faults[`host ${name}`] ?? null) : "No observer runs.",
  }));
  if (json) return printJson(hosts);
  if (hosts.length === 0) return console.error("No hosts. `fleet host add NAME` adds one.");
  const state = ({ connected, fault }: (typeof hosts)[number]): string =>
    connected ? "connected" : fault ? `out of reach: ${fault}` : "connecting";
  printLines(columns(hosts.map((host) => [[span(host.name)], [dim(host.destination)], [span(state(host))]])));
}

/** The far end of a link: this machine's control socket, on stdin and stdout. */
export async function serveLink(): Promise<void> {
  (await connectOrStart()).close();
  const socket = connect(paths.controlSocket);
  await once(socket, "connect");
  process.stdout.write(greeting(manifest.version));
  process.stdin.pipe(socket).pipe(process.stdout);
  await Promise.allSettled([once(socket, "close")]);
  process.stdin.destroy();
}
