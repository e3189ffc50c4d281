import type { Adapter } from "@fleet/adapters";
import type { InboxHeader } from "@fleet/journal";
import { readJson } from "@fleet/system";
import * as z from "zod";

const Handler = z.object({ command: z.string().optional(), async: z.boolean().optional() });
const Group = z.object({ hooks: z.array(Handler) });
const Settings = z.object({ hooks: z.record(z.string(), z.unknown()) });
const Input = z.object({ cwd: z.string() });

/** Whether waiting for the user would keep back the decision of a hook of the user's own. */
export function holdsUpOtherHooks(
  { answers }: Adapter,
  { event = "", env: all }: InboxHeader,
  payload: unknown,
): boolean {
  // The agent's plugin has already let the others run.
  if (process.env.FLEET_ASKS_LAST === "now") return false;
  const { HOME: home = "", ...env } = all;
  const cwd = Input.safeParse(payload).data?.cwd ?? "/";
  return (answers?.hook?.settingsFiles?.({ home, env }, cwd) ?? []).some((file) => {
    const groups = z.array(Group).safeParse(Settings.safeParse(readJson(file)).data?.hooks[event]).data ?? [];
    return groups
      .flatMap(({ hooks }) => hooks)
      .some(({ command, async }) => !async && !command?.includes("/hooks/hook"));
  });
}
