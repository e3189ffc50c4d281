import { createInspector, type ProcessInspector } from "./inspector.js";
import { usesProc } from "./namespace.js";
import { procSource } from "./proc.js";
import { psSource } from "./ps.js";

/** This machine's processes, by the best source that it has. `FLEET_PROCESS_SOURCE=ps` does without /proc. */
export const systemProcesses: ProcessInspector = /* @__PURE__ */ createInspector(
  usesProc ? () => procSource : /* @__PURE__ */ psSource(),
);
