// Downloads the agents and programs that the real tests run. CI does this beside the checks that need none of them.
import { installAgents, installNode24 } from "./support/installed-agents.js";
import { installZellij } from "./support/zellij.js";

await Promise.all([installAgents(), installNode24().then(installZellij)]);
