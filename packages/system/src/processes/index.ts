import { existsSync } from "node:fs";
import { createInspector, type ProcessInspector } from "./inspector.js";
import { procSource } from "./proc.js";
import { psSource } from "./ps.js";

/** This machine's processes, by the best source that it has. */
export const systemProcesses: ProcessInspector = /* @__PURE__ */ createInspector(
  existsSync("/proc/self/stat") ? procSource : psSource,
);
