import { customAdapters } from "@fleet/adapter-host";
import { pathsAt } from "@fleet/system";
import { main } from "./client.js";

/** The entry point of the generic bundle. It takes the same arguments as an adapter's own. */
export function run(tool: string): void {
  const [adapter] = customAdapters(pathsAt(process.argv[3] ?? ""), (name) => name === tool);
  if (adapter) main(adapter);
  // Tells the hook script that the input is still to be recorded.
  else process.exitCode = 1;
}
