import { FleetError } from "@fleet/protocol";
import { existingFolder, type Launch, type LaunchOptions, planLaunch } from "../launch/plan.js";
import { editModels, type Models, readModels } from "../store/file.js";
import { poolIn, profileIn, toolOf } from "../store/find.js";
import { type Claim, claimNext, setRest } from "./rotation.js";

export interface MemberOptions extends Pick<LaunchOptions, "paths" | "adapters" | "args" | "cwd" | "yolo"> {
  pool: string;
  /** Tells the user of a decision, in a sentence or two. */
  say(message: string): void;
}

export interface Member extends Claim {
  launch: Launch;
}

export interface Members {
  /** Claims the next member that can be launched and that this run hasn't had. */
  next(): Promise<Member | undefined>;
  /** Rests a member for this long. 0 ends its rest. */
  rest(name: string, milliseconds: number): Promise<void>;
}

/** The agent of the pool's first member whose agent is known. */
function toolOfPool(models: Models, { pool, adapters }: MemberOptions): string | undefined {
  return poolIn(models, pool)
    .models.flatMap((member) => models.profiles.filter(({ name }) => name === member))
    .map((profile) => toolOf(profile, adapters))
    .find((tool) => adapters.some(({ name }) => name === tool));
}

export function openMembers(options: MemberOptions): Members {
  const { paths, adapters, say } = options;
  // Raise errors in the command's own options now, so that no member is claimed and then blamed for them.
  if (options.cwd !== undefined) existingFolder(options.cwd);
  const tool = toolOfPool(readModels(paths), options);
  const tried = new Set<string>();

  async function plan(current: Models, name: string): Promise<Launch> {
    const profile = profileIn(current, name);
    const own = toolOf(profile, adapters);
    // The arguments are written for one agent.
    if (tool && own !== tool) throw new FleetError(`It is for ${own}, and the pool is for ${tool}.`);
    return planLaunch(profile, { ...options, proxy: Boolean(profile.proxy?.trim()) });
  }

  async function next(): Promise<Member | undefined> {
    for (;;) {
      const { claim, current } = await editModels(paths, (current) => ({
        claim: claimNext(poolIn(current, options.pool), tried, Date.now()),
        current,
      }));
      if (!claim) return undefined;
      tried.add(claim.name);
      try {
        return { ...claim, launch: await plan(current, claim.name) };
      } catch (error) {
        if (!(error instanceof FleetError)) throw error;
        say(`Passing over "${claim.name}". ${error.message}`);
      }
    }
  }

  const rest = (name: string, milliseconds: number): Promise<void> =>
    editModels(paths, (current) => {
      const now = Date.now();
      setRest(poolIn(current, options.pool), name, now + milliseconds, now);
    });

  return { next, rest };
}
