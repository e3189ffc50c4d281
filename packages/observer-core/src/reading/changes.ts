import { existsSync, lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import type { Place } from "@fleet/adapters";
import { type Changes, FleetError, type PatchChoice } from "@fleet/protocol";
import type { SessionRecord } from "@fleet/state";
import {
  type Checkout,
  type Comparison,
  commitOf,
  compareCheckout,
  findCheckout,
  unlessUnavailable,
} from "@fleet/system";
import type { SessionStore } from "../store/session-store.js";

const HISTORY_NOTES = {
  continued: undefined,
  rewritten: "The branch was rebased, reset or switched since the session began, so this includes what came with that.",
  lost: "The commit at which the session began no longer exists, so this is compared with the latest one.",
};
const UNKNOWN_START =
  "fleet doesn't know at which commit the session began, so this may lack what it committed earlier.";
const BEGAN_DIRTY = "The checkout had uncommitted changes when the session began, and they are included.";
const CHANGED_SINCE = "Some files have changed since the session ended, and that is included.";
const END_SLACK_MS = 2000;
const MOST_NAMED = 3;

const some = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");

const unable = (problem: string): Changes => ({ checkout: null, base: null, files: [], problem, notes: [] });

function checkoutOf({ workplace, cwd, host, hooked, process }: SessionRecord): Checkout | string {
  if (host !== null || (!workplace && !hooked && !process))
    return "It was reported from elsewhere, so fleet doesn't read its folder.";
  const root = workplace?.checkout ?? cwd;
  if (!root) return "fleet wasn't told in which folder it runs.";
  if (!existsSync(root)) return `Its folder, ${root}, has been removed.`;
  const checkout = workplace && findCheckout(root);
  return checkout?.root === root
    ? checkout
    : `${root} is not in a git repository, so there is nothing to compare it with.`;
}

/** The other sessions that have worked in the same checkout since this one began. */
function sharingNote(session: SessionRecord, store: SessionStore): string | undefined {
  const others = [...store.records.values()].filter(
    ({ id, workplace, turnCount, end, turns }) =>
      id !== session.id &&
      workplace?.checkout === session.workplace?.checkout &&
      turnCount > 0 &&
      (!end || (turns.at(-1)?.endedAt ?? 0) > session.startedAt),
  );
  if (others.length === 0) return undefined;
  return `It shares this checkout with ${some(others.map((other) => store.view(other).name))}, whose changes are included.`;
}

/** An agent may reach the checkout through a symbolic link. */
function touchedIn(root: string, paths: readonly string[]): Set<string> {
  const real = (folder: string): string => unlessUnavailable(() => realpathSync(folder)) ?? folder;
  const realRoot = real(root);
  const usable = paths.filter((path) => isAbsolute(path) && !path.includes("\0"));
  return new Set(
    usable.flatMap((path) => [relative(root, path), relative(realRoot, join(real(dirname(path)), basename(path)))]),
  );
}

/** What has changed in a session's checkout since the session began. */
export async function changesIn(
  session: SessionRecord,
  store: SessionStore,
  place: Place,
  patches?: PatchChoice,
): Promise<Changes> {
  const checkout = checkoutOf(session);
  if (typeof checkout === "string") return unable(checkout);
  const { commit = null, isLate, beganDirty } = session.workplace ?? {};
  const env = { ...place.env, HOME: place.home, PATH: place.env.PATH ?? process.env.PATH };
  let comparison: Comparison;
  try {
    comparison = await compareCheckout(checkout, commit ?? commitOf(checkout), patches, env);
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    return unable(`${error.message} ${error.hint}`);
  }
  const { base, history, leftOut, filtered } = comparison;
  const touched = touchedIn(checkout.root, session.touched);
  // A rename or a copy can keep a file's time of modification, but not its time of change.
  const changedAt = (path: string): number | undefined =>
    unlessUnavailable(() => lstatSync(join(checkout.root, path), { throwIfNoEntry: false }))?.ctimeMs;
  const files = comparison.files.map((file) => ({
    ...file,
    touched: touched.has(file.path) || touched.has(file.oldPath ?? file.path),
    older: (changedAt(file.path) ?? Number.POSITIVE_INFINITY) < session.startedAt,
  }));
  const inSubmodules = [...touched].filter(
    (path) => !path.startsWith("..") && findCheckout(dirname(join(checkout.root, path)))?.root !== checkout.root,
  );
  const notes = [
    commit === "" && "The repository had no commit when the session began, so every file is new.",
    (commit === null || isLate) && UNKNOWN_START,
    HISTORY_NOTES[history],
    commit !== "" && (beganDirty || files.some(({ older }) => older)) && BEGAN_DIRTY,
    sharingNote(session, store),
    leftOut.files > 0 &&
      `Untracked files are left out, as they are too many or their names are not UTF-8: ${leftOut.files}.`,
    filtered.length > 0 &&
      `fleet runs no git filter, so these are compared with their stored form, and may be unchanged: ${some(filtered)}.`,
    inSubmodules.length > 0 &&
      `Its edits inside a submodule or another repository are not shown: ${some(inSubmodules)}.`,
    session.end &&
      files.some(({ path }) => (changedAt(path) ?? 0) > (session.end?.at ?? 0) + END_SLACK_MS) &&
      CHANGED_SINCE,
    leftOut.repositories > 0 && "Untracked repositories and worktrees inside the checkout are left out.",
  ];
  return {
    checkout: checkout.root,
    base,
    files,
    problem: null,
    notes: notes.filter((note) => typeof note === "string"),
  };
}
