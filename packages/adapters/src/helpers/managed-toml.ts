import { parse } from "smol-toml";
import * as z from "zod";
import type { InstalledHooks, UserStep } from "../hook-setup.js";
import { forbiddenBy } from "./managed.js";

const FORBIDDING = {
  allow_managed_hooks_only: z.object({ allow_managed_hooks_only: z.literal(true) }),
  allowManagedHooksOnly: z.object({ allowManagedHooksOnly: z.literal(true) }),
  "features.hooks = false": z.object({ features: z.object({ hooks: z.literal(false) }) }),
};

/** What the managed TOML files among these forbid. One that doesn't parse is the agent's to report. */
export function forbiddenInToml(files: string[], read: InstalledHooks["read"]): UserStep[] {
  return files.flatMap((file) => {
    try {
      const policy = parse(read(file)?.replace(/^\ufeff/, "") ?? "", { integersAsBigInt: "asNeeded" });
      return Object.entries(FORBIDDING).flatMap(([name, rule]) =>
        rule.safeParse(policy).success ? forbiddenBy(name, file) : [],
      );
    } catch {
      return [];
    }
  });
}
