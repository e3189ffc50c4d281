import type { Mode } from "@fleet/protocol";
import type { HookAnswers } from "../../answers.js";
import { permissionOutput } from "../../helpers/index.js";
import type { Json } from "../../hook-setup.js";

const ASKING: Mode = { id: "default", label: "manually approve edits", asks: true };
const ACCEPTING: Mode = { id: "acceptEdits", label: "auto-accept edits", asks: false };

// A setting can forbid these modes, but the hook isn't told, and Claude Code accepts `auto` from a hook anyway. So each
// is offered only to a session that has already used it.
const RESTRICTED: Mode[] = [
  { id: "auto", label: "auto mode", asks: false },
  { id: "bypassPermissions", label: "bypass permissions", asks: false },
  { id: "dontAsk", label: "deny what would ask", asks: false },
];

function modesAfterPlan(used: readonly string[]): Mode[] {
  const modes = [ASKING, ACCEPTING, ...RESTRICTED.filter(({ id }) => used.includes(id))];
  const latest = modes.find(({ id }) => id === used.at(-1)) ?? ASKING;
  return [latest, ...modes.filter((mode) => mode !== latest)];
}

export const hook: HookAnswers = {
  hidesPrompt: ({ agent_id }) => agent_id !== null,
  forms: ({ request_kind, detail }) =>
    request_kind === "question"
      ? [...(detail?.questions ? ["choose"] : []), "deny", "note"]
      : ["allow", "deny", "note"],
  modes: ({ request_kind }, used) => (request_kind === "plan" ? modesAfterPlan(used) : []),
  output(answer, { request_kind, tool_input, detail }) {
    const input = tool_input as Record<string, Json>;
    if (answer.type === "choose") {
      const pairs = (detail?.questions ?? []).map(({ question }, index) => [
        question,
        answer.answers[index]?.join(", "),
      ]);
      return permissionOutput(answer, { updatedInput: { ...input, answers: Object.fromEntries(pairs) } });
    }
    if (answer.type !== "allow" || request_kind !== "plan") return permissionOutput(answer);
    // Claude Code ignores a bare allow for a plan. Given no mode, it takes the one that Shift-Tab passed through on the
    // way to plan mode.
    const setMode = { type: "setMode", mode: answer.mode ?? ASKING.id, destination: "session" };
    return permissionOutput(answer, { updatedInput: input, updatedPermissions: [setMode] });
  },
};
