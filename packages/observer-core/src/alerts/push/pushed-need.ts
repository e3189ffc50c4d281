import type { Need } from "@fleet/hook-client/internal";
import { maskSecrets } from "./secrets.js";

/** As much of a need as may leave the machine: the project and the reason, unless the user has asked for detail. */
export function pushedNeed(need: Need, withDetail: boolean): Need {
  if (withDetail) return { ...need, text: need.text && maskSecrets(need.text.slice(0, 1000)) };
  const { project, reason } = need;
  return { name: project, project, reason, text: null, session: null, tool: null, branch: null, cwd: null };
}
