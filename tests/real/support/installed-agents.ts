import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Scratch } from "../../support/scratch.js";
import { installFromConda, QUIETLY, step } from "./set-up-step.js";

interface Pin {
  package: string;
  version: string;
  /** The package's own install script, for those that are of no use without it. */
  postinstall?: string;
  /** Runs on Node 24, whichever Node runs the tests. */
  node24?: boolean;
}

/** The agents under test, by the name of their command. */
const PINS: Record<string, Pin> = {
  claude: { package: "@anthropic-ai/claude-code", version: "2.1.358", postinstall: "install.cjs" },
  codex: { package: "@openai/codex", version: "0.177.3" },
  copilot: { package: "@github/copilot", version: "1.0.102", node24: true },
  pi: { package: "@earendil-works/pi-coding-agent", version: "1.10.0", node24: true },
  opencode: { package: "opencode-ai", version: "1.19.5", postinstall: "postinstall.mjs" },
  gemini: { package: "@google/gemini-cli", version: "0.72.0" },
  grok: { package: "@xai-official/grok", version: "1.0.41", postinstall: "bin/postinstall.js" },
};

export const CACHE = process.env.FLEET_TEST_CACHE ?? join(homedir(), ".cache", "fleet-test");
export const nodeOf = (major: number) =>
  process.versions.node.startsWith(`${major}.`) ? process.execPath : join(CACHE, `node${major}`, "bin", "node");
export const NODE_24 = nodeOf(24);

const folderOf = (command: string) => join(CACHE, `${command}-${PINS[command].version}`);

/** One that is too old, and each that fleet supports. */
export async function installNodes() {
  for (const major of [18, 20, 22, 24])
    if (!existsSync(nodeOf(major))) await installFromConda(join(CACHE, `node${major}`), `nodejs=${major}`);
}

/** Grok's sandbox needs it. It stays off the system's PATH, where other agents would take it up. */
export const BWRAP = join(CACHE, "bubblewrap", "bin", "bwrap");

export async function installBubblewrap() {
  if (!existsSync(BWRAP)) await installFromConda(join(CACHE, "bubblewrap"), "bubblewrap");
}

export async function installAgents() {
  mkdirSync(CACHE, { recursive: true });
  const missing = Object.keys(PINS).filter((command) => !existsSync(folderOf(command)));
  await Promise.all(missing.map((command) => install(PINS[command], folderOf(command))));
}

// The folder gets its name last, so an install that was cut short is never taken for a finished one.
async function install(pin: Pin, folder: string) {
  console.error(`Installing ${pin.package}@${pin.version} into ${folder}`);
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    await step("npm", ["install", "--prefix", draft, ...QUIETLY, "--ignore-scripts", `${pin.package}@${pin.version}`]);
    if (pin.postinstall) {
      const cwd = join(draft, "node_modules", pin.package);
      await step(process.execPath, [pin.postinstall], { cwd, env: { HOME: draft, npm_config_user_agent: "npm/" } });
    }
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Puts every agent on the scratch PATH, the way a global npm install would. */
export function linkAgents(scratch: Scratch) {
  for (const [command, pin] of Object.entries(PINS)) {
    const program = join(folderOf(command), "node_modules", ".bin", command);
    if (!existsSync(program)) throw new Error(`${program} is missing. \`npm run test:real\` installs it.`);
    if (pin.node24) scratch.program(command, `exec '${NODE_24}' '${program}' "$@"`);
    else symlinkSync(program, join(scratch.bin, command));
  }
}
