import { fstatSync } from "node:fs";
import { FleetError } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import type { Launch } from "../launch/plan.js";
import { attempt, isHeadless } from "./attempt.js";
import { keepInput } from "./input.js";
import { type Member, type MemberOptions, openMembers } from "./members.js";
import type { Cause } from "./printed-failure.js";
import { causeOf, type Failover, whyNotRetry } from "./verdict.js";

export interface PoolRun extends MemberOptions {
  failover: Failover;
  maxRetry: number;
  /** In milliseconds. Without it a silent run is left alone. */
  startupTimeout?: number;
  /** How long a member rests after a rate limit, in milliseconds. */
  rest: number;
  /** Called once, before the first member starts. */
  prepare(launch: Launch): Promise<void>;
  /** False if some of the agent's hooks are known to be missing. */
  hasAllHooks(launch: Launch): boolean;
}

const WORDS: Record<Cause, string> = {
  rate_limit: "hit a rate limit",
  auth: "had its key refused",
  api: "got an error from its endpoint",
  timeout: "stayed silent for longer than --startup-timeout",
};

const named = ({ name, isResting }: Member): string => `"${name}"${isResting ? ", although it is resting" : ""}`;

/** Runs a pool's next member on this process's streams, and others as it fails. Resolves to the exit code. */
export async function runPool(run: PoolRun): Promise<number> {
  const { pool, failover, say } = run;
  const members = openMembers(run);
  const first = await members.next();
  if (!first) {
    throw new FleetError(`No member of the pool "${pool}" can be run.`, {
      hint: "See its members with `fleet lb`, and the profiles with `fleet model`.",
    });
  }
  await run.prepare(first.launch);
  say(`Pool "${pool}" runs ${named(first)}.`);
  if (run.startupTimeout && !isHeadless(first.launch)) say("--startup-timeout doesn't apply to an interactive run.");
  const retries = failover === "off" ? 0 : run.maxRetry;
  // A terminal, like /dev/null, is a device and has nothing to replay.
  const input = retries > 0 && !fstatSync(0).isCharacterDevice() ? keepInput(process.stdin) : undefined;
  // Once an agent has run, an error in models.json is only reported, so the user still gets its output and exit code.
  const complain = (error: unknown): undefined => void say(messageOf(error));

  async function runFrom(member: Member, retriesLeft: number): Promise<number> {
    const { name, launch } = member;
    const { adapters, startupTimeout } = run;
    const { result, stdout } = await attempt(launch, {
      adapters,
      startupTimeout,
      input,
      mayBeRetried: retriesLeft > 0,
    });
    const cause = causeOf(result);
    if (cause === "rate_limit" && run.rest > 0) await members.rest(name, run.rest).catch(complain);
    else if (!cause && result.code === 0 && member.isResting) await members.rest(name, 0).catch(complain);

    const canReplayInput = input?.isWhole() ?? true;
    const hasAllHooks = (): boolean => run.hasAllHooks(launch);
    const refusal = cause && whyNotRetry(result, { failover, retriesLeft, canReplayInput, hasAllHooks });
    const next = cause && !refusal ? await members.next().catch(complain) : undefined;
    if (!cause || !next) {
      stdout?.release();
      if (cause) say(`"${name}" ${WORDS[cause]}. Not retried: ${refusal ?? "no other member can be run"}.`);
      return result.code;
    }
    if (stdout?.hasPassedOn() && !process.stdout.isTTY) say(`What "${name}" printed has already gone to stdout.`);
    stdout?.release(process.stderr);
    say(`"${name}" ${WORDS[cause]}. Trying ${named(next)}.`);
    return runFrom(next, retriesLeft - 1);
  }

  return runFrom(first, retries).finally(() => input?.close());
}
