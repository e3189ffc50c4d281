import { dirname, join } from "node:path";
import * as z from "zod";
import { forbiddenBy, hasFlag, lenient } from "../../helpers/index.js";
import type { InstalledHooks, Silence, UserStep } from "../../hook-setup.js";

const MANAGED_FOLDERS = ["/etc/claude-code", "/Library/Application Support/ClaudeCode"];
const Switches = z.object({ disableAllHooks: lenient(z.boolean()), allowManagedHooksOnly: lenient(z.boolean()) });

export function userSteps({ file, settings, readJson, list }: InstalledHooks): UserStep[] {
  const managed = MANAGED_FOLDERS.flatMap((folder) => {
    const dropIns = join(folder, "managed-settings.d");
    const names = list?.(dropIns).filter((name) => /^[^.].*\.json$/.test(name)) ?? [];
    return [join(folder, "managed-settings.json"), ...names.sort().map((name) => join(dropIns, name))];
  });
  // An organisation's own settings are kept beside the user's. A later file overrides an earlier one.
  const policies = [...managed, join(dirname(file), "remote-settings.json")].map((path) => ({
    path,
    switches: Switches.safeParse(readJson(path)).data,
  }));
  const forbidden = Switches.keyof().options.flatMap((name) => {
    const last = policies.findLast(({ switches }) => typeof switches?.[name] === "boolean");
    return last?.switches?.[name] ? forbiddenBy(name, last.path) : [];
  });
  const off = { problem: "all hooks are switched off", remedy: `Remove "disableAllHooks" from ${file}.` };
  return [...forbidden, ...(Switches.safeParse(settings).data?.disableAllHooks ? [off] : [])];
}

export const silence: Silence = {
  cause({ argv }) {
    const flag = ["--bare", "--safe-mode"].find((each) => hasFlag(argv, each));
    return flag ? { problem: `${flag} turns its hooks off`, remedy: "Start it without that flag." } : undefined;
  },
};
