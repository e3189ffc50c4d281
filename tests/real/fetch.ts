// Downloads the agents and programs that the real tests run, and builds the release that they upgrade from. CI does this
// beside the checks that need none of them.
import { buildFirstRelease } from "./support/first-release.js";
import { installAgents, installBubblewrap, installNodes } from "./support/installed-agents.js";
import { installZellij } from "./support/zellij.js";

await Promise.all([installAgents(), installNodes().then(installZellij).then(installBubblewrap), buildFirstRelease()]);
