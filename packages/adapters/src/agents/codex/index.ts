import type { Adapter } from "../../adapter.js";
import { applyPatchSection } from "../../helpers/index.js";
import { conversation } from "./conversation.js";
import { daemon } from "./daemon.js";
import { history } from "./history.js";
import { hook } from "./hook-answers.js";
import { folder, hooks } from "./hooks.js";
import { launch, opening } from "./launch.js";
import { normalize } from "./normalize.js";
import { pane, startDialog } from "./pane.js";
import { processRole } from "./process.js";
import { silence } from "./silence.js";
import { status } from "./status.js";
import { describe, summarize } from "./tools.js";
import { transcript } from "./transcript.js";
import { interrupt, keys, reply } from "./typing.js";

const adapter: Adapter = {
  apiVersion: 1,
  name: "codex",
  label: "Codex",
  program: "codex",
  variables: ["CODEX_HOME"],
  folder,
  hooks,
  normalize,
  summarize,
  describe,
  applyEdit: applyPatchSection,
  processRole,
  silence,
  answers: { hook, keys, reply, interrupt },
  daemon,
  launch,
  opening,
  conversation,
  history,
  evidence: { status, transcript, pane, startDialog, spawnsCommands: true },
};

export default adapter;
