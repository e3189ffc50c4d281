import type { Adapter } from "../../adapter.js";
import { applyReplacement } from "../../helpers/index.js";
import { conversation } from "./conversation.js";
import { history } from "./history.js";
import { folder, hooks } from "./hooks.js";
import { launch, opening } from "./launch.js";
import { normalize, recognizes } from "./normalize.js";
import { processRole } from "./process.js";
import { sharedLog } from "./shared-log.js";
import { silence } from "./silence.js";
import { describe, summarize } from "./tools.js";
import { transcript } from "./transcript.js";
import { interrupt, reply } from "./typing.js";

// No request is answered: a hook can't approve, and Enter in its prompt turns all later prompts off.
const adapter: Adapter = {
  apiVersion: 1,
  name: "grok",
  label: "Grok",
  program: "grok",
  variables: ["GROK_HOME"],
  folder,
  hooks,
  normalize,
  recognizes,
  summarize,
  describe,
  applyEdit: applyReplacement,
  processRole,
  silence,
  answers: { reply, interrupt },
  launch,
  opening,
  conversation,
  history,
  evidence: { transcript, sharedLog },
};

export default adapter;
