import type { Adapter } from "./adapter.js";
import antigravity from "./agents/antigravity/index.js";
import claude from "./agents/claude/index.js";
import codex from "./agents/codex/index.js";
import copilot from "./agents/copilot/index.js";
import cursor from "./agents/cursor/index.js";
import gemini from "./agents/gemini/index.js";
import grok from "./agents/grok/index.js";
import opencode from "./agents/opencode/index.js";
import pi from "./agents/pi/index.js";

export const builtInAdapters: readonly Adapter[] = [
  claude,
  codex,
  copilot,
  pi,
  opencode,
  gemini,
  grok,
  cursor,
  antigravity,
];
