import { once } from "node:events";
import { readEvents } from "@fleet/observer-core/client";
import { paths } from "../../shared/context.js";
import { printJson } from "../../shared/output.js";

export async function printEvents(from: number, follow: boolean): Promise<void> {
  for await (const entry of readEvents(paths, from, follow)) {
    printJson(entry, 0);
    if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
  }
}
