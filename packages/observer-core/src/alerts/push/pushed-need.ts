import type { Need } from "@fleet/hook-client/internal";
import { maskSecrets } from "./secrets.js";

/** As much of a need as may leave the machine: the project and the reason, unless the user has asked for detail. */
export function pushedNeed(need: Need, withDetail: boolean): Need {
  if (withDetail) return { ...need, text: need.text && maskSecrets(need.text.slice(0, 1000)) };
  const { project, reason } = need;
  return { name: project, project, reason, text: null, session: null, tool: null, branch: null, cwd: null };
}

/** The user may have pasted the whole link of `fleet web start`, so only its origin and path are taken. */
export function linkTo({ session }: Need, page: string): string | undefined {
  if (page === "" || session === null) return undefined;
  const { origin, pathname } = new URL(page);
  return `${origin}${pathname}#${new URLSearchParams({ session })}`;
}
