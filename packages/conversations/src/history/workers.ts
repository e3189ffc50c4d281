import { once } from "node:events";
import { parentPort, Worker } from "node:worker_threads";
import type { Adapter } from "@fleet/adapters";
import type { Origin } from "./digest.js";
import { readDigest } from "./read-digest.js";

interface Job {
  origin: Origin;
  earlier: Uint8Array | undefined;
}

const asBuffer = ({ buffer, byteOffset, byteLength }: Uint8Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** What a worker's script runs. */
export function serveDigests(adapters: readonly Adapter[]): void {
  parentPort?.on("message", async ({ origin, earlier }: Job) => {
    const source = adapters.find(({ name }) => name === origin.tool)?.history;
    parentPort?.postMessage(source && (await readDigest(source, origin, earlier && asBuffer(earlier), true)));
  });
}

export interface DigestWorker {
  /** Undefined if the worker doesn't have that adapter, or has failed. */
  read(origin: Origin, earlier: Buffer | undefined): Promise<Buffer | undefined>;
  close(): void;
}

export function startWorker(script: URL): DigestWorker {
  // Parsed lines die young. With more room for them, each worker would take 30 MB more and be no faster.
  const worker = new Worker(script, { resourceLimits: { maxYoungGenerationSizeMb: 12 } });
  let hasFailed = false;
  worker.on("error", () => (hasFailed = true));
  return {
    async read(origin, earlier) {
      if (hasFailed) return undefined;
      worker.postMessage({ origin, earlier } satisfies Job);
      const [digest] = await once(worker, "message").catch(() => []);
      return digest && asBuffer(digest);
    },
    close: () => void worker.terminate(),
  };
}
