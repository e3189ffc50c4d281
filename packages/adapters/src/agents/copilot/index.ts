import type { Adapter } from "../../adapter.js";
import { applyReplacementOrPatch, trustDialog } from "../../helpers/index.js";
import { recognizes } from "./borrowed.js";
import { conversation } from "./conversation.js";
import { history } from "./history.js";
import { folder, hooks } from "./hooks.js";
import { launch, opening } from "./launch.js";
import { normalize } from "./normalize.js";
import { plugin } from "./plugin.js";
import { processRole } from "./process.js";
import { silence } from "./silence.js";
import { status } from "./status.js";
import { describe, summarize } from "./tools.js";
import { transcript } from "./transcript.js";
import { interrupt, keys, reply } from "./typing.js";

const adapter: Adapter = {
  apiVersion: 1,
  name: "copilot",
  label: "Copilot",
  program: "copilot",
  variables: ["COPILOT_HOME", "COPILOT_MODEL"],
  folder,
  hooks,
  normalize,
  recognizes,
  summarize,
  describe,
  applyEdit: applyReplacementOrPatch,
  processRole,
  silence,
  // No hook answers: Copilot's hook also fires for calls that need no approval, and its allow overrides deny rules.
  answers: { keys, reply, interrupt },
  plugin,
  launch,
  opening,
  conversation,
  history,
  evidence: { status, transcript, startDialog: trustDialog },
};

export default adapter;
