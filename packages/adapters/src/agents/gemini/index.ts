import type { Adapter } from "../../adapter.js";
import { applyReplacement, trustDialog } from "../../helpers/index.js";
import { conversation } from "./conversation.js";
import { history } from "./history.js";
import { folder, hooks } from "./hooks.js";
import { launch, opening } from "./launch.js";
import { normalize } from "./normalize.js";
import { pane } from "./pane.js";
import { processRole } from "./process.js";
import { silence } from "./silence.js";
import { describe, summarize } from "./tools.js";
import { transcript } from "./transcript.js";
import { interrupt, reply } from "./typing.js";

const adapter: Adapter = {
  apiVersion: 1,
  name: "gemini",
  label: "Gemini CLI",
  program: "gemini",
  variables: ["GEMINI_CLI_HOME"],
  folder,
  hooks,
  normalize,
  summarize,
  describe,
  applyEdit: applyReplacement,
  processRole,
  silence,
  relaunchVariable: "GEMINI_CLI_NO_RELAUNCH",
  answers: { reply, interrupt },
  launch,
  opening,
  conversation,
  history,
  evidence: { transcript, pane, spawnsCommands: true, startDialog: trustDialog },
};

export default adapter;
