import { withSessions } from "@fleet/observer-core/client";
import { plural, stateWord } from "@fleet/presentation";
import { listWorktrees, removeIfSafe, type WorktreeState } from "@fleet/profiles";
import { FleetError, type Session } from "@fleet/protocol";
import { columns, dim, type Line, shortPath, span } from "@fleet/tui/internal/text";
import { canAsk, confirm } from "../../shared/confirm.js";
import { paths, sources } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";
import { tell } from "../../shared/pick-profile.js";

const NONE = "fleet has made no worktree. `fleet new --worktree BRANCH` makes one.";

const sessionsNow = (): Promise<Session[]> => withSessions(sources, ({ sessions }) => sessions);

function cellsOf({ path, branch, sessions, changed, unmerged }: WorktreeState): Line[] {
  const merged = unmerged === null ? "unknown" : unmerged === 0 ? "yes" : `no, ${plural(unmerged, "commit")}`;
  return [
    branch ?? "",
    sessions.map((session) => `${session.name} (${stateWord(session)})`).join(", ") || "-",
    unmerged === null ? "unknown" : changed.length > 0 ? plural(changed.length, "file") : "-",
    merged,
    shortPath(path),
  ].map((text) => [span(text)]);
}

export async function showWorktrees({ json }: { json?: boolean }): Promise<void> {
  const states = (await listWorktrees(paths, await sessionsNow())).map(({ state }) => state);
  const headings = ["BRANCH", "SESSION", "CHANGES", "MERGED", "FOLDER"].map((title) => [dim(title)]);
  if (json) printJson(states);
  else if (states.length === 0) tell(NONE);
  else printLines(columns([headings, ...states.map(cellsOf)], process.stdout.columns || undefined));
}

const verdict = (word: string, path: string, keptFor: readonly string[]): Line[] => [
  [span(word)],
  [span(shortPath(path))],
  [dim(keptFor.join(", "))],
];

export async function pruneWorktrees({ dryRun, yes }: { dryRun?: boolean; yes?: boolean }): Promise<void> {
  const all = await listWorktrees(paths, await sessionsNow());
  if (all.length === 0) return tell(NONE);
  printLines(
    columns(all.map(({ state: { path, keptFor } }) => verdict(keptFor.length > 0 ? "keep" : "remove", path, keptFor))),
  );
  const removable = all.filter(({ state }) => state.keptFor.length === 0);
  if (removable.length === 0) return tell("None can be removed without a loss.");
  if (dryRun) return;
  if (!yes && !canAsk()) throw new FleetError("Nothing was removed.", { hint: "Add --yes to agree.", exitCode: 2 });
  if (!yes && !(await confirm(`Remove ${plural(removable.length, "worktree")}? The branches stay.`)))
    throw new FleetError("Nothing was removed.");
  for (const { worktree } of removable) {
    // Much may have happened while the question was open.
    const keptFor = await removeIfSafe(paths, worktree, { sessions: await sessionsNow() });
    const path = shortPath(worktree.path);
    tell(keptFor.length > 0 ? `Kept ${path} after all: ${keptFor.join(", ")}.` : `Removed ${path}.`);
  }
}
