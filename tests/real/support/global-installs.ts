import { cpSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { commandsOf } from "../../support/readme.js";
import { NODE_24 } from "./installed-agents.js";
import { QUIETLY, step } from "./set-up-step.js";

/** Each route once, and each Node once. */
export const INSTALLS = [
  { route: "tarball", major: "24", node: NODE_24 },
  { route: "git", major: process.versions.node.split(".")[0], node: process.execPath },
].map((install) => ({ ...install, prefix: `${install.route}-${install.major}` }));

/** The README's first line packs and installs. Packing needs a network, so it is done here, and a test does the rest. */
const [README_PACK, ...installing] = commandsOf("README.md")[0][0].split(" && ");
export const README_INSTALL = installing.join(" && ");

/** A repository with one commit, of the files as they are now. */
async function copyCheckout(checkout: string) {
  const files = (await step("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])).split("\0");
  for (const file of files.filter(existsSync)) cpSync(file, join(checkout, file));
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const git = (...args: string[]) => step("git", args, { cwd: checkout, env });
  await git("init");
  await git("add", "--all");
  await git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "--message=Copy");
}

/** As at a user's prompt: with that Node and its npm first, and none of the variables that `npm run` sets. */
function environmentWith(node: string) {
  const setByRun = /^npm_(?!config_)|^npm_config_(\w*prefix|globalconfig|user_agent)$/;
  const inherited = Object.entries(process.env).filter(([name]) => !setByRun.test(name));
  const folders = process.env.PATH.split(delimiter).filter((folder) => !folder.includes("node_modules"));
  return { ...Object.fromEntries(inherited), PATH: [dirname(node), ...folders].join(delimiter) };
}

/** Installs the CLI in each way that the manual names, from a checkout that is then deleted. It needs a network. */
export async function installGlobally(folder: string) {
  const [checkout, tarball] = [join(folder, "checkout"), join(folder, "fleet.tgz")];
  console.error(`Installing the CLI into ${folder}`);
  mkdirSync(checkout, { recursive: true });
  await copyCheckout(checkout);
  // Here the CLI is built already. The git route is the one that builds it from nothing.
  await step("sh", ["-c", README_PACK], { env: environmentWith(process.execPath) });
  cpSync("fleet.tgz", tarball);
  rmSync("fleet.tgz");
  for (const { route, node, prefix } of INSTALLS) {
    // The git install has to replace one from the tarball. A test does the reverse.
    if (route === "git")
      await step("npm", ["install", "--global", "--prefix", join(folder, prefix), ...QUIETLY, tarball]);
    const source = route === "git" ? `git+file://${checkout}` : tarball;
    const args = ["install", "--global", "--prefix", join(folder, prefix), ...QUIETLY, source];
    await step("npm", args, { cwd: folder, env: environmentWith(node) });
  }
  rmSync(checkout, { recursive: true });
}
