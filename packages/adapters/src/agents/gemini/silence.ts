import { hasFlag } from "../../helpers/index.js";
import type { Silence } from "../../hook-setup.js";

const remedy: NonNullable<Silence["remedy"]> = ({ inbox }) =>
  `Start it with --include-directories ${JSON.stringify(inbox)}.`;

export const silence: Silence = {
  reportsAtStart: true,
  cause: (process) =>
    hasFlag(process.argv, "-s", "--sandbox")
      ? { problem: "its sandbox blocks its hooks", remedy: remedy(process) }
      : undefined,
  remedy: (process) =>
    `It runs no hook in a folder that isn't trusted, and its sandbox may block them. ${remedy(process)}`,
};
