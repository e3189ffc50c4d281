import { existsSync } from "node:fs";
import { onTestFailed } from "vitest";
import { journal } from "../../support/hooks.js";
import { fleetOk } from "../../support/observer.js";
import { testHome } from "../../support/test-home.js";
import { createStage } from "./stage.js";

/** A stage with fleet's hooks beside the user's `files`, on which every alert is written down. It starts no observer. */
export async function alertingStage(files: Record<string, string> = {}) {
  const config = JSON.stringify({ alerts: { desktop: false, command: 'cat >>"$HOME/alerts"' } });
  const scratch = testHome({ files: { ...files, ".config/claude-code-fleet/config.json": config } });
  let story = "";
  const stage = await createStage(scratch);
  scratch.defer(() => {
    const rows = journal(scratch).map((entry) =>
      [entry.timestamp % 1e5, entry.session_id.slice(-4), entry.via, entry.event, entry.status ?? entry.summary].join(
        " ",
      ),
    );
    story = [...rows, ...lines()].join("\n");
  });
  onTestFailed(() => console.error(story));
  await fleetOk(scratch, ["hooks", "install", "--yes"]);
  const lines = () => (existsSync(scratch.path("alerts")) ? scratch.read("alerts").split("\n").slice(0, -1) : []);
  // A driver may pass this dialog before fleet has looked at the pane, or after.
  const ofSession = () => lines().filter((line) => !line.includes("hooks need your review"));
  return { ...stage, alerts: (): string[] => ofSession().map((line) => JSON.parse(line).reason) };
}
