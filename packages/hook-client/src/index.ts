export { type FleetPaths, fleetPaths } from "@fleet/system";
export { report } from "./report.js";
