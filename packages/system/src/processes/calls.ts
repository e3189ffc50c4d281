import { execFile, spawnSync } from "node:child_process";

const DEADLINE_MS = 2000;
/** A program that has failed is left alone for this long. */
const RETRY_MS = 3000;

/** How a question that takes another program is answered. */
export interface Asking {
  /** An answer from before this `performance.now()` is too old. */
  since: number;
  /** `block` runs the program at once. The others run it in the background, and throw or go on with the old answer. */
  mode: "block" | "throw" | "skip";
}

/** Thrown through the work of `whenKnown`, which starts that work again once the answer has come. */
export class NotYetKnown extends Error {
  constructor(readonly known: Promise<void>) {
    super("The system has not answered yet.");
  }
}

export interface Call {
  argv: [string, ...string[]];
  /** Stores what the program printed. False if that is no answer. */
  take(output: string, askedAt: number): boolean;
}

const options = () =>
  ({
    encoding: "utf8",
    timeout: DEADLINE_MS,
    killSignal: "SIGKILL",
    maxBuffer: 64 * 1024 * 1024,
    env: {
      PATH: `${process.env.PATH ?? "/bin"}:/bin:/usr/bin:/usr/sbin`,
      // Dates stay in English, and no letter is escaped.
      LC_CTYPE: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8",
      TZ: "UTC",
    },
  }) as const;

/** Runs the programs that tell about processes. One that fails is not waited for again until it has worked. */
export class Calls {
  readonly #running = new Map<string, Promise<void>>();
  readonly #failures = new Map<string, { at: number; cause: string }>();

  make({ mode }: Asking, call: Call): void {
    const [program, ...args] = call.argv;
    const failure = this.#failures.get(program);
    const askedAt = performance.now();
    if (failure && askedAt - failure.at < RETRY_MS) return;
    if (mode === "block") {
      const { error, stdout, stderr } = spawnSync(program, args, options());
      this.#finish(call, askedAt, error ? undefined : stdout, error?.message ?? stderr);
      return;
    }
    const key = failure ? program : call.argv.join(" ");
    const known = this.#running.get(key) ?? this.#start(call, askedAt).finally(() => this.#running.delete(key));
    this.#running.set(key, known);
    if (mode === "throw" && !failure) throw new NotYetKnown(known);
  }

  /** What went wrong with each program whose latest call has failed. */
  failures(): string[] {
    return [...this.#failures].map(([program, { cause }]) => `${program} failed: ${cause}`);
  }

  async #start(call: Call, askedAt: number): Promise<void> {
    const [program, ...args] = call.argv;
    // These programs also exit with 1 when one of the processes has gone, so only their output tells.
    const [output, cause] = await new Promise<[string | undefined, string]>((resolve) =>
      execFile(program, args, options(), (error, stdout, stderr) =>
        resolve(error && typeof error.code !== "number" ? [undefined, error.code ?? "ETIMEDOUT"] : [stdout, stderr]),
      ),
    ).catch((error: Error) => [undefined, error.message] as const);
    this.#finish(call, askedAt, output, cause);
  }

  #finish({ argv: [program], take }: Call, askedAt: number, output: string | undefined, cause: string): void {
    if (output !== undefined && take(output, askedAt)) this.#failures.delete(program);
    else this.#failures.set(program, { at: performance.now(), cause: cause.trim() || "it gave no answer" });
  }
}
