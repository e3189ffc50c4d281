import { existsSync } from "node:fs";
import { fleetOk } from "../../support/observer.js";
import { testHome } from "../../support/test-home.js";
import { createStage } from "./stage.js";

/** A stage with fleet's hooks beside the user's `files`, on which every alert is written down. It starts no observer. */
export async function alertingStage(files: Record<string, string> = {}) {
  const config = JSON.stringify({ alerts: { desktop: false, command: 'cat >>"$HOME/alerts"' } });
  const scratch = testHome({ files: { ...files, ".config/claude-code-fleet/config.json": config } });
  const stage = await createStage(scratch);
  await fleetOk(scratch, ["hooks", "install", "--yes"]);
  const lines = () => (existsSync(scratch.path("alerts")) ? scratch.read("alerts").split("\n").slice(0, -1) : []);
  return { ...stage, alerts: (): string[] => lines().map((line) => JSON.parse(line).reason) };
}
