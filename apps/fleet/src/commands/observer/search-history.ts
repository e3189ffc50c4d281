import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { FleetError, PastSession } from "@fleet/protocol";
import * as z from "zod";
import { runtime } from "../../shared/context.js";

/** In a process of its own, so that a first reading takes none of the observer's time or memory. */
export async function searchHistory(text: string, limit: number, signal: AbortSignal): Promise<PastSession[]> {
  const args = [join(runtime.bundles, "bin", "fleet.js"), "history", "--json", `--limit=${limit}`, "--", text];
  const { stdout } = await promisify(execFile)(process.execPath, args, { signal }).catch(
    (error: Error & { stderr?: string }) => {
      throw new FleetError(error.stderr?.replace(/^fleet: /, "").trim() || error.message);
    },
  );
  return z.array(PastSession).parse(JSON.parse(stdout));
}
