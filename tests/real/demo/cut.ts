import { builtInAdapters } from "@fleet/adapters/built-in";
import { type HookCall, isMatch, type perform } from "./perform.js";
import type { Scene } from "./scene.js";

/** Tool output and bookkeeping, which fleet doesn't read, and the paths and times of the recording. */
const LEFT_OUT = new Set(
  `tool_response tool_calls toolResult permission_suggestions context_window effort duration_ms timestamp
  transcript_path transcriptPath agent_transcript_path scratchpad_dir hook_event_name`.split(/\s+/),
);
const THINKING_SECONDS = [9, 14, 6, 17, 8, 11, 5];
const QUICK_SECONDS = 0.2;

const isFromModel = ({ hook }: HookCall) => /^(PreToolUse|Stop|StopFailure|agentStop|SubagentStop)$/i.test(hook);

/** The scripted model and the stand-in programs answer at once, so each is given the time that a real one takes. */
function paced(calls: HookCall[], { takes = {} }: Scene) {
  let answers = 0;
  let clock = 0;
  return calls.map((call) => {
    const ended = /^PostToolUse(Failure)?$/i.test(call.hook) ? (call.input.tool_input ?? call.input.toolArgs) : {};
    const seconds = Object.entries(takes).find(([start]) => ended.command?.startsWith(start))?.[1];
    clock += isFromModel(call) ? THINKING_SECONDS[answers++ % THINKING_SECONDS.length] : (seconds ?? QUICK_SECONDS);
    return { ...call, realAt: call.at, at: clock };
  });
}

const fieldsOf = (input: object, isKept: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(input).filter(([key]) => !LEFT_OUT.has(key) && isKept(key)));

/** A performance as apps/fleet/src/commands/demo/recordings.ts reads it, with a line for each hook. */
export function cut(scene: Scene, { calls, rows, files, committed, home }: Awaited<ReturnType<typeof perform>>) {
  const { tool } = scene.driver;
  const installed = builtInAdapters.find(({ name }) => name === tool).hooks.events.map(({ name }) => name);
  const kept = paced(
    calls.filter(({ hook }) => installed.includes(hook)),
    scene,
  );
  const opening = kept.find(isMatch(scene.latest ?? scene.end)).at + scene.ago;
  const [{ input: first }] = kept;
  const isShared = (key: string) => kept.every(({ input }) => input[key] === first[key]);
  const hooks = kept.map(({ at, hook, input }) => [
    Math.round((at - opening) * 1000),
    hook,
    fieldsOf(input, (key) => !isShared(key)),
  ]);
  // A row is due just before the hook that was nearest to it in time, and never before the row above it.
  let previous = Number.NEGATIVE_INFINITY;
  const dated = rows.map(({ time, file, row }, index) => {
    const [nearest] = kept.toSorted((a, b) => Math.abs(a.realAt - time) - Math.abs(b.realAt - time));
    previous = Math.max(
      file === rows[index - 1]?.file ? previous : Number.NEGATIVE_INFINITY,
      Math.round((nearest.at - opening) * 1000) - 20,
    );
    return [previous, file, row];
  });
  const head = JSON.stringify({ tool, seen: scene.seen, files, committed, shared: fieldsOf(first, isShared) }).slice(
    0,
    -1,
  );
  const listed = (values: unknown[]) => `[\n${values.map((value) => `  ${JSON.stringify(value)}`).join(",\n")}\n]`;
  const text = `${head},"hooks":${listed(hooks)},"rows":${listed(dated)}}`;
  // Claude Code's note to itself about a finished subagent names a file in the scratch folder.
  return text
    .replaceAll(/<output-file>.*?<\/output-file>/g, "")
    .replaceAll(home, "$HOME")
    .replaceAll(/\/tmp\/fleet-[^"\s\\]*/g, "output");
}
