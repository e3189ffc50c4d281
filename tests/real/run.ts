// `npm run test:real -- [vitest arguments]`. All that needs a network is done first, since the tests have none.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { installGlobally } from "./support/global-installs.js";
import { runIsolated } from "./support/isolation.js";
import { installPacked } from "./support/packed.js";
import { step } from "./support/set-up-step.js";

const VITEST = "node_modules/.bin/vitest";
const args = ["--config", "tests/real/vitest.config.ts", ...process.argv.slice(2)];
const chosen = await step(VITEST, ["list", ...args, "--filesOnly"]);

const folder = mkdtempSync(join(tmpdir(), "fleet-packed-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
process.env.FLEET_PACKED = join(folder, "libraries");
process.env.FLEET_INSTALLED = join(folder, "cli");

const fetched = import("./fetch.js");
await Promise.all([
  fetched,
  chosen.includes("packages.test.ts") && installPacked(process.env.FLEET_PACKED),
  chosen.includes("install.test.ts") && fetched.then(() => installGlobally(process.env.FLEET_INSTALLED)),
]);
process.exitCode = runIsolated(VITEST, ["run", ...args]);
