import type { Silence } from "../../hook-setup.js";

export const silence: Silence = {
  reportsAtStart: true,
  // It replaces its command line with its name, so these flags can't be seen.
  remedy: () =>
    "Start it without -ne or --agent-dir. For another folder, set PI_CODING_AGENT_DIR and run `fleet hooks install`.",
};
