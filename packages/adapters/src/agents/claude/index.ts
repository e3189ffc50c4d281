import type { Adapter } from "../../adapter.js";
import { conversation } from "./conversation.js";
import { applyEdit } from "./edits.js";
import { history } from "./history.js";
import { hook } from "./hook-answers.js";
import { folder, hooks } from "./hooks.js";
import { launch, opening } from "./launch.js";
import { plugin } from "./mod.js";
import { normalize, recognizes } from "./normalize.js";
import { silence } from "./policy.js";
import { attachesTo, processRole } from "./process.js";
import { status } from "./status.js";
import { describe, summarize } from "./tools.js";
import { transcript } from "./transcript.js";
import { startDialog } from "./trust.js";
import { interrupt, reply } from "./typing.js";

const adapter: Adapter = {
  apiVersion: 1,
  name: "claude",
  label: "Claude Code",
  isDefault: true,
  program: "claude",
  variables: ["CLAUDE_CONFIG_DIR", "CLAUDE_CODE_ENTRYPOINT"],
  folder,
  hooks,
  normalize,
  recognizes,
  summarize,
  describe,
  applyEdit,
  processRole,
  silence,
  attachesTo,
  answers: { hook, reply, interrupt },
  plugin,
  launch,
  opening,
  conversation,
  history,
  evidence: { status, transcript, startDialog },
};

export default adapter;
