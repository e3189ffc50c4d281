import type { Adapter } from "../../adapter.js";
import { applyReplacementOrPatch } from "../../helpers/index.js";
import { conversation } from "./conversation.js";
import { folder, hooks } from "./extension.js";
import { history } from "./history.js";
import { hook } from "./hook-answers.js";
import { launch, opening } from "./launch.js";
import { normalize } from "./normalize.js";
import { pane } from "./pane.js";
import { plugin } from "./plugin.js";
import { processRole } from "./process.js";
import { silence } from "./silence.js";
import { describe, summarize } from "./tools.js";
import { interrupt, reply } from "./typing.js";

const adapter: Adapter = {
  apiVersion: 1,
  name: "opencode",
  label: "OpenCode",
  program: "opencode",
  variables: ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "OPENCODE_DB"],
  folder,
  hooks,
  normalize,
  summarize,
  describe,
  applyEdit: applyReplacementOrPatch,
  processRole,
  silence,
  launch,
  opening,
  conversation,
  history,
  evidence: { pane },
  answers: { hook, reply, interrupt },
  plugin,
};

export default adapter;
