import { join } from "node:path";
import type { AlwaysRule, FleetEvent, Mode } from "@fleet/protocol";
import * as z from "zod";
import type { HookAnswers } from "../../answers.js";
import { foldersAbove, permissionOutput } from "../../helpers/index.js";
import type { Json } from "../../hook-setup.js";
import { folder } from "./hooks.js";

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

const Destination = z.enum(["localSettings", "projectSettings", "userSettings", "session"]);
const PLACES: Record<z.infer<typeof Destination>, string> = {
  localSettings: "the project's .claude/settings.local.json",
  projectSettings: "the project's .claude/settings.json",
  userSettings: "your Claude Code settings.json",
  session: "this session only",
};

// Claude Code also suggests changes of mode, which are no rules. Only the fields that are shown are sent back.
const Suggestion = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("addRules"),
    behavior: z.literal("allow"),
    rules: z.array(z.object({ toolName: z.string(), ruleContent: z.string().optional() })).min(1),
    destination: Destination,
  }),
  z.object({ type: z.literal("addDirectories"), directories: z.array(z.string()).min(1), destination: Destination }),
]);

/** The rules that it suggests, or else the folders. */
function suggestionsOf({ offered_rules = [], request_kind }: FleetEvent): z.infer<typeof Suggestion>[] {
  const all =
    request_kind === "permission" ? offered_rules.flatMap((each) => Suggestion.safeParse(each).data ?? []) : [];
  const rules = all.filter(({ type }) => type === "addRules");
  return rules.length > 0 ? rules : all;
}

function always(request: FleetEvent): AlwaysRule | undefined {
  const suggestions = suggestionsOf(request);
  const lines = suggestions.flatMap((each) =>
    each.type === "addRules"
      ? each.rules.map(({ toolName, ruleContent }) =>
          ruleContent === undefined ? toolName : `${toolName}(${ruleContent})`,
        )
      : each.directories.map((path) => `additionalDirectories: ${path}`),
  );
  const places = new Set(suggestions.map(({ destination }) => PLACES[destination]));
  return lines.length > 0 ? { rule: lines.join("\n"), savedIn: [...places].join(", and ") } : undefined;
}

export const hook: HookAnswers = {
  hidesPrompt: ({ agent_id }) => agent_id !== null,
  settingsFiles: (place, cwd) => [
    join(folder(place), "settings.json"),
    ...foldersAbove(cwd).flatMap((each) =>
      ["settings.json", "settings.local.json"].map((name) => join(each, ".claude", name)),
    ),
  ],
  forms: ({ request_kind, detail }) =>
    request_kind === "question"
      ? [...(detail?.questions ? ["choose"] : []), "deny", "note"]
      : ["allow", "deny", "note"],
  modes: ({ request_kind }, used) => (request_kind === "plan" ? modesAfterPlan(used) : []),
  always,
  output(answer, request) {
    const { request_kind, tool_input, detail } = request;
    if (answer.type === "allow" && answer.always)
      return permissionOutput(answer, { updatedPermissions: suggestionsOf(request) as Json });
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
