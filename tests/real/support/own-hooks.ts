const group = (command: string) => [{ hooks: [{ type: "command", command }] }];

/** The settings file with which a user has hooked one event of an agent. Copilot's sorts after fleet's. */
function ownHook(tool: string, event: string, command: string): Record<string, string> {
  const [file, settings] = {
    claude: [".claude/settings.json", { hooks: { [event]: group(command) } }],
    codex: [".codex/hooks.json", { hooks: { [event]: group(command) } }],
    copilot: [".copilot/hooks/own.json", { version: 1, hooks: { [event]: [{ type: "command", bash: command }] } }],
    gemini: [".gemini/settings.json", { hooks: { [event]: group(command) } }],
    grok: [".grok/hooks/own.json", { hooks: { [event]: group(command) } }],
  }[tool] as [string, object];
  return { [file]: JSON.stringify(settings) };
}

// Each takes a second, which is longer than fleet waits before it alerts.
const slowly = (output: object) => `sleep 1; echo '${JSON.stringify(output)}'`;

export function blockingFirstStop(tool: string) {
  const event = { copilot: "agentStop", gemini: "AfterAgent" }[tool] ?? "Stop";
  const block = slowly({ decision: tool === "gemini" ? "deny" : "block", reason: "keep going" });
  return ownHook(tool, event, `[ -e ~/blocked ] || { touch ~/blocked; ${block}; }`);
}

export const approving = (tool: string) =>
  ownHook(
    tool,
    "PermissionRequest",
    slowly({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } }),
  );

export const blockingPrompt = (tool: string, word: string) =>
  ownHook(tool, "UserPromptSubmit", `grep -q ${word} && { echo 'Not that' >&2; exit 2; }; exit 0`);
