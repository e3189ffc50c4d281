import { connectToObserver, observerPid, stopObserver } from "@fleet/observer-core/client";
import { FleetError, type ObserverStatus } from "@fleet/protocol";
import { ANSWER_MS } from "@fleet/protocol/internal";
import { span } from "@fleet/tui/internal/text";
import { paths } from "../../shared/context.js";
import { connectOrStart } from "../../shared/observer.js";
import { printJson, printLines } from "../../shared/output.js";

export async function start(): Promise<void> {
  const connection = await connectOrStart(console.error);
  const { pid } = await connection.call("status", {}).finally(connection.close);
  console.error(`The observer runs, as pid ${pid}.`);
}

export async function stop(): Promise<void> {
  console.error((await stopObserver(paths)) ? "The observer has stopped." : "No observer runs.");
}

export async function run(): Promise<void> {
  const { serveObserver } = await import("./serve.js");
  await serveObserver(() => console.error(`Observing ${paths.home}, as pid ${process.pid}. Ctrl-C stops.`));
}

function describe({ pid, version, sessions, skipped, faults }: ObserverStatus): string[] {
  return [
    `running: pid ${pid}, version ${version}, sessions ${sessions}`,
    ...Object.entries(skipped).map(([cause, count]) => `skipped input, ${cause.replace("_", " ")}: ${count}`),
    ...Object.entries(faults).map(([part, fault]) => `fault in ${part}: ${fault}`),
  ];
}

export async function status({ json }: { json?: boolean }): Promise<void> {
  const connection = await connectToObserver(paths);
  const found = await connection?.call("status", {}, ANSWER_MS).catch(() => undefined);
  connection?.close();
  const pid = found?.pid ?? observerPid(paths) ?? null;
  if (json) printJson({ running: pid !== null, pid, ...found });
  else if (found) printLines(describe(found).map((line) => [span(line)]));
  else if (pid === null) console.log("not running");
  if (found || pid === null) return;
  throw new FleetError(`The observer runs, as pid ${pid}, but doesn't answer.`, {
    hint: "If that lasts, run `fleet observer stop`, then `fleet observer start`.",
  });
}
