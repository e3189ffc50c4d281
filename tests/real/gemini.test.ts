import { expect, test } from "vitest";
import { CLI } from "../support/cli.js";
import { fleetOk } from "../support/observer.js";
import { attachAgent } from "./support/agent.js";
import { gemini } from "./support/drivers/index.js";
import { startModel } from "./support/model/server.js";
import { call } from "./support/model/steps.js";
import { observedStage, PROMISED } from "./support/state-table.js";

test("under fleet run the model sees only the profile, and an edit's request has its diff", async () => {
  const { scratch, observer, ...stage } = await observedStage();
  const model = await startModel();
  scratch.defer(model.close);
  const env = { ...stage.prepare(gemini), GOOGLE_API_KEY: "own-key" };
  scratch.write(".gemini/.env", "GEMINI_API_KEY=own-key\nGEMINI_CLI_CUSTOM_HEADERS=X-Gateway:own-header\n");
  scratch.write(".gemini/settings.json", `// Mine.\n${scratch.read(".gemini/settings.json")}`);
  const profile = { name: "work", tool: "gemini", model: "profile-model", apiKey: "secret", apiBaseUrl: model.url };
  scratch.write(".config/claude-code-fleet/models.json", JSON.stringify({ models: [profile] }));
  scratch.write("project/a.txt", "red\n");

  const pane = stage.tmux.openPane({ cwd: stage.project, env });
  pane.run(["node", CLI, "run", "work"]);
  const agent = await attachAgent(gemini, pane, model);
  const change = { file_path: "a.txt", instruction: "Recolour", old_string: "red", new_string: "blue" };
  await agent.prompt("Recolour it", [call("replace", change)]);
  await pane.waitFor("Apply this change?");

  const request = { summary: "Edit a.txt" };
  await expect
    .poll(observer.list, PROMISED)
    .toMatchObject([{ state: "waiting", profile: "work", model: "profile-model", requests: [request] }]);
  expect(await fleetOk(scratch, ["show", "project"])).toMatch(/1 -red\n *1 \+blue\n/);
  expect(stage.model.requests).toEqual([]);
  const seen = model.requests.map(({ model, headers }) => `${model} ${headers["x-goog-api-key"]}`);
  expect(new Set(seen)).toEqual(new Set(["profile-model secret"]));
  expect(JSON.stringify(model.requests.map(({ headers }) => headers))).not.toMatch(/own-|dummy-key/);
});
