import type { Mode } from "@fleet/protocol";
import type { HookAnswers } from "../../answers.js";
import { permissionOutput } from "../../helpers/index.js";
import type { Json } from "../../hook-setup.js";

const ASKING: Mode = { id: "default", label: "manually approve edits", asks: true };
const ACCEPTING: Mode = { id: "acceptEdits", label: "auto-accept edits", asks: false };

// A setting can forbid these. The hook isn't told, and Claude takes `auto` from a hook even then. So each is offered
// only to a session that has been in it.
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
    // A bare allow is ignored for a plan. With no mode, Claude takes whichever Shift-Tab passed on the way to plan mode.
    const setMode = { type: "setMode", mode: answer.mode ?? ASKING.id, destination: "session" };
    return permissionOutput(answer, { updatedInput: input, updatedPermissions: [setMode] });
  },
};
