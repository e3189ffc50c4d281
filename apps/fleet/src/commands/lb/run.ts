import { type Launch, type PoolRun, runPool } from "@fleet/profiles";
import { ConfigFile, FleetError, printable } from "@fleet/protocol";
import { parseDuration } from "@fleet/protocol/internal";
import { quickHookStatus } from "@fleet/setup";
import { readUserFile } from "@fleet/system";
import { allAdapters, paths, place, runtime } from "../../shared/context.js";
import { offerHooks } from "../run/offer-hooks.js";

type Request = Pick<PoolRun, "pool" | "failover" | "maxRetry" | "startupTimeout" | "cwd" | "yolo" | "args">;

const say = (message: string): void => void process.stderr.write(printable(`fleet: ${message}\n`));

function settings(): ConfigFile {
  try {
    return readUserFile(paths.config, ConfigFile);
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    say(`${error.message} The default settings apply.`);
    return ConfigFile.parse({});
  }
}

function hasAllHooks({ adapter, env }: Launch): boolean {
  const own = { home: env.HOME ?? place.home, env };
  const file = adapter.hooks?.file(own);
  const statuses = file ? quickHookStatus({ paths, runtime, place: own }, { tools: [adapter.name] }) : [];
  return !statuses.some((status) => status.file === file && status.state === "partly" && status.missing.length > 0);
}

export async function runFromPool(request: Request): Promise<void> {
  const rest = parseDuration(settings().pools.rest) ?? 0;
  process.exitCode = await runPool({
    ...request,
    paths,
    adapters: allAdapters(),
    rest,
    say,
    hasAllHooks,
    prepare: offerHooks,
  });
}
