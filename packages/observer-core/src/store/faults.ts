import { appendFileSync, renameSync, statSync } from "node:fs";
import { FleetError, oneLine } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { unlessUnavailable } from "@fleet/system";

const LOG_BYTES = 512 * 1024;

/** The observer has no terminal, so what goes wrong is logged, and kept for `status` until it goes right again. */
export class Faults {
  readonly #logFile: string;
  readonly current: Record<string, string> = {};

  constructor(logFile: string) {
    this.#logFile = logFile;
  }

  log(message: string): void {
    unlessUnavailable(() => {
      const size = statSync(this.#logFile, { throwIfNoEntry: false })?.size ?? 0;
      if (size > LOG_BYTES) renameSync(this.#logFile, `${this.#logFile}.1`);
      appendFileSync(this.#logFile, `${new Date().toISOString()} ${oneLine(message, 2000)}\n`, { mode: 0o600 });
    });
  }

  /** Runs one part's work, so that its failure stops no other part. A fault that lasts is logged once. */
  async contain(part: string, work: () => unknown): Promise<void> {
    try {
      await work();
      delete this.current[part];
    } catch (error) {
      const message = [messageOf(error), error instanceof FleetError && error.hint].filter(Boolean).join(" ");
      if (this.current[part] !== message) this.log(`${part}: ${message}`);
      this.current[part] = message;
    }
  }
}
