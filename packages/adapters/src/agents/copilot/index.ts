import { applyReplacementOrPatch } from "../../apply-edit.js";
import { defineAdapter } from "../../define-adapter.js";
import { recognizes } from "./borrowed.js";
import { folder, hooks } from "./hooks.js";
import { launch } from "./launch.js";
import { normalize } from "./normalize.js";
import { processRole } from "./process.js";
import { status } from "./status.js";
import { describe, summarize } from "./tools.js";
import { transcript } from "./transcript.js";
import { keys, reply } from "./typing.js";

export default defineAdapter({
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
  // Never by hook: it is asked about calls that need no approval too, and its allow overrides the user's deny rules.
  answers: { keys, reply },
  launch,
  evidence: { status, transcript },
});
