import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ordersText } from "../../packages/setup/src/hooks/orders-text.js";
import type { Scratch } from "./scratch.js";

/** Runs fleet's own plugin code for a stand-in agent's session. It does nothing but note its orders in `orders`. */
export function startPlugin(scratch: Scratch, sessionId: string, orders: string) {
  const source = `import { appendFileSync } from "node:fs";
    const note = ({ type, text = "" }) => appendFileSync(${JSON.stringify(orders)}, type + " " + text + "\\n");
    takeOrders({ session: () => "${sessionId}", orders: { prompt: note, steer: note, interrupt: note } });
    process.stdin.resume();`;
  const file = join(scratch.root, "plugin.mjs");
  writeFileSync(file, `const TOOL = "claude";\n${ordersText(scratch.fleetHome)}\n${source}`);
  const plugin = spawn(process.execPath, [file], { cwd: scratch.home, env: scratch.env });
  scratch.defer(() => plugin.kill());
}
