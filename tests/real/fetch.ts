// Downloads the agents and programs that the real tests run. CI does this beside the checks that need none of them.
import { installAgents, installBubblewrap, installNodes } from "./support/installed-agents.js";
import { installZellij } from "./support/zellij.js";

await Promise.all([installAgents(), installNodes().then(installZellij).then(installBubblewrap)]);
