import type { Adapter } from "../../adapter.js";
import { conversation } from "./conversation.js";
import { folder, hooks } from "./extension.js";
import { history } from "./history.js";
import { launch, opening } from "./launch.js";
import { describe, normalize, summarize } from "./normalize.js";
import { processRole } from "./process.js";
import { silence } from "./silence.js";
import { interrupt, reply } from "./typing.js";

const adapter: Adapter = {
  apiVersion: 1,
  name: "pi",
  label: "Pi",
  program: "pi",
  variables: ["PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"],
  folder,
  hooks,
  normalize,
  summarize,
  describe,
  processRole,
  silence,
  answers: { reply, interrupt },
  launch,
  opening,
  conversation,
  history,
};

export default adapter;
