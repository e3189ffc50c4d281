import { hasFlag } from "../../helpers/index.js";
import type { Silence } from "../../hook-setup.js";

export const silence: Silence = {
  cause: ({ argv }) =>
    hasFlag(argv, "--pure")
      ? { problem: "--pure keeps its plugins out", remedy: "Start it without that flag." }
      : undefined,
};
