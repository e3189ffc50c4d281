import { dirname, join } from "node:path";
import { parse, TomlError } from "smol-toml";
import * as z from "zod";
import { forbiddenInToml } from "../../helpers/index.js";
import type { InstalledHooks, UserStep } from "../../hook-setup.js";

// Codex runs a hook only once the user has reviewed it. fleet reads that trust and never writes it.

const optional = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const HookState = z.object({ trusted_hash: optional(z.string()), enabled: optional(z.boolean()) }).catch({});
const Config = z.object({
  features: optional(z.object({ hooks: optional(z.boolean()), codex_hooks: optional(z.boolean()) })),
  hooks: optional(z.object({ state: z.record(z.string(), HookState) })),
});
const HookFile = z.looseObject({ hooks: z.record(z.string(), z.unknown()) });
const Group = z.object({ matcher: optional(z.string()), hooks: z.array(z.unknown()) });
const Handler = z.strictObject({
  type: z.string(),
  command: z.string(),
  timeout: z.number(),
  async: z.boolean().default(false),
});

const TOP_LEVEL_KEYS = ["hooks", "description"];

type Position = InstalledHooks["handlers"][number];

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
const eventsOf = (handlers: Position[]): string => [...new Set(handlers.map(({ event }) => event))].join(", ");

/** The hash that Codex stores. Undefined if the user has changed the hook's shape, as Codex normalises it first. */
function hashOf(groups: unknown, { event, index, handlerIndex }: Position): string | undefined {
  const group = Group.safeParse(Array.isArray(groups) && groups[index]).data;
  const handler = Handler.safeParse(group?.hooks[handlerIndex]).data;
  if (!handler || group?.matcher !== undefined) return undefined;
  const { async, command, timeout, type } = handler;
  const identity = JSON.stringify({ event_name: snakeCase(event), hooks: [{ async, command, timeout, type }] });
  // Loaded here, because the hook client bundles this file and never needs it.
  return `sha256:${process.getBuiltinModule("node:crypto").createHash("sha256").update(identity).digest("hex")}`;
}

function reviewSteps(installed: InstalledHooks, config: z.infer<typeof Config>): UserStep[] {
  const { file, env, handlers, realPath } = installed;
  const events = HookFile.safeParse(installed.settings).data?.hooks ?? {};
  const states = config.hooks?.state ?? {};
  // Codex follows links in CODEX_HOME, but not in its default folder.
  const resolved = join(realPath(dirname(file)), "hooks.json");
  const isDefault = !env.CODEX_HOME && file === join(installed.home, ".codex", "hooks.json");
  const judged = handlers.map((handler) => {
    const { event, index, handlerIndex } = handler;
    const state = states[[isDefault ? file : resolved, snakeCase(event), index, handlerIndex].join(":")];
    if (state?.enabled === false) return "off";
    if (!state?.trusted_hash) return "untrusted";
    return (hashOf(events[event], handler) ?? state.trusted_hash) === state.trusted_hash ? "trusted" : "modified";
  });
  const remedies = {
    untrusted: ["wait for your review", 'Start codex and choose "Trust all and continue", or review them in /hooks.'],
    modified: ["have changed since your review", "Start codex and trust them again, at its prompt or in /hooks."],
    off: ["are switched off", "Switch them on in Codex's /hooks."],
  } as const;
  return Object.entries(remedies).flatMap(([verdict, [problem, remedy]]) => {
    const affected = handlers.filter((_, index) => judged[index] === verdict);
    const which = affected.length < handlers.length ? ` for ${eventsOf(affected)}` : "";
    return affected.length > 0 ? [{ problem: `fleet's hooks${which} ${problem}`, remedy }] : [];
  });
}

export function userSteps(installed: InstalledHooks): UserStep[] {
  const { file, settings, read } = installed;
  const forbidden = forbiddenInToml(["/etc/codex/requirements.toml", "/etc/codex/managed_config.toml"], read);
  if (forbidden.length > 0) return forbidden;
  const stray = Object.keys(HookFile.safeParse(settings).data ?? {}).find((key) => !TOP_LEVEL_KEYS.includes(key));
  if (stray !== undefined) {
    const key = JSON.stringify(stray);
    return [{ problem: `the key ${key} makes it ignore the whole hook file`, remedy: `Remove ${key} from ${file}.` }];
  }
  const configFile = join(dirname(file), "config.toml");
  let config: z.infer<typeof Config>;
  try {
    config = Config.parse(parse(read(configFile)?.replace(/^\ufeff/, "") ?? "", { integersAsBigInt: "asNeeded" }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return [{ problem: `${configFile}:${error.line} is not valid TOML`, remedy: "Mend that line." }];
  }
  const isOn = config.features?.hooks ?? config.features?.codex_hooks ?? true;
  const off = { problem: "all hooks are switched off", remedy: `Set hooks = true under [features] in ${configFile}.` };
  return [...(isOn ? [] : [off]), ...reviewSteps(installed, config)];
}
