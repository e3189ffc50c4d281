import type { Adapter, EditedText } from "@fleet/adapters";
import { addedLines } from "@fleet/adapters/helpers";
import type { CheckedPath, FileChange, FileEffect } from "@fleet/protocol";
import { compare } from "./compare.js";
import { type FileState, MISSING } from "./disk.js";
import type { SurveyedChange } from "./survey.js";

/** The time limit for comparing all files of a request. Hooks wait while the observer compares. */
const COMPARE_MS = 150;
const TOO_LONG = "The request is too long for fleet to have kept its text.";
const NO_FIT = "fleet can't fit this edit to the file as it is now.";
const NO_EDITOR = "Its adapter doesn't say what the file would become.";

const VERBS = new Map([
  ["read", "reads"],
  ["touch", "touches"],
  ["show", "shows"],
  ["edit", "edits"],
  ["delete", "deletes"],
]);

const exists = (state: FileState | undefined): boolean | undefined => state && ("text" in state || state.exists);

function verbOf({ action }: FileChange, state: FileState | undefined): string {
  if (action !== "write") return VERBS.get(action) ?? action;
  return exists(state) === undefined ? "writes" : exists(state) ? "replaces" : "creates";
}

/** The two sides to compare, or why there are none. */
function sidesOf(change: FileChange, state: FileState, applyEdit: Adapter["applyEdit"]): EditedText | string {
  const { action, content, edit, diff } = change;
  if ("problem" in state && !(action === "write" && state.exists === false)) return state.problem;
  const before = "text" in state ? state.text : "";
  if (action === "delete") return { before, after: "" };
  if (action === "write") return content === undefined ? TOO_LONG : { before, after: content };
  if (!applyEdit) return NO_EDITOR;
  return edit === undefined && diff === undefined ? TOO_LONG : (applyEdit(change, before) ?? NO_FIT);
}

/** What each change would do, in order. A second change to the same file applies to the result of the first. */
export function fileEffects(changes: readonly SurveyedChange[], applyEdit: Adapter["applyEdit"]): FileEffect[] {
  const changed = new Map<string, FileState>();
  const keyOf = ({ path, target }: CheckedPath): string => target ?? path;
  const deadline = performance.now() + COMPARE_MS;

  function effectOf(change: FileChange, place: CheckedPath, onDisk: FileState | undefined): FileEffect {
    const state = onDisk && (changed.get(keyOf(place)) ?? onDisk);
    const uncompared = { hunks: null, added: null, removed: null, problem: null, text: null };
    const effect = { ...place, verb: verbOf(change, state), moveTo: null, ...uncompared };
    if (!state) return effect;
    if (change.action === "show") return { ...effect, ...("text" in state ? state : { problem: state.problem }) };
    const sides = sidesOf(change, state, applyEdit);
    if (typeof sides === "string")
      return { ...effect, problem: sides, text: change.diff ?? (addedLines(change.content ?? "") || null) };
    changed.set(keyOf(place), change.action === "delete" ? MISSING : { text: sides.after });
    return { ...effect, ...compare(sides, Math.max(5, deadline - performance.now())) };
  }

  return changes.flatMap(({ change, place, state, destination }) => {
    const effect = { ...effectOf(change, place, state), moveTo: destination?.place ?? null };
    if (!destination || keyOf(destination.place) === keyOf(place)) return effect;
    const moved = changed.get(keyOf(place));
    const content = effect.hunks && moved && "text" in moved ? moved.text : undefined;
    const arrival = effectOf(
      { path: destination.place.path, action: "write", content },
      destination.place,
      destination.state,
    );
    changed.set(keyOf(place), MISSING);
    // A move onto a file that exists destroys that file, which the move alone doesn't show.
    if (arrival.verb !== "replaces") return effect;
    return [effect, content === undefined ? { ...arrival, problem: "The moved file takes its place." } : arrival];
  });
}
