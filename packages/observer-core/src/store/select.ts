import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { FleetError, oneLine, type Session } from "@fleet/protocol";
import { findCheckout, unlessUnavailable } from "@fleet/system";

interface Selector {
  words: string;
  /** The words as a folder, if they look like one. */
  folder: string | undefined;
}

type Way = (session: Session, selector: Selector) => boolean;

const spaced = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;
const lower = (text: string | undefined): string => text?.toLowerCase() ?? "";
const realPath = (path: string): string => unlessUnavailable(() => realpathSync(path)) ?? path;
const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
const folderOf = ({ cwd, host }: Session): string | undefined => (host === null && cwd ? realPath(cwd) : undefined);

/** Whether a session works above or below this folder, and in no other repository. */
function isNear(session: Session, folder: string | undefined): boolean {
  const own = folder && existsSync(folder) && folderOf(session);
  if (!own || !(isWithin(folder, own) || isWithin(own, folder))) return false;
  const checkout = findCheckout(folder);
  // Outside a repository, a session in the home folder would be near everything.
  return checkout ? checkout.root === findCheckout(own)?.root : isWithin(own, folder);
}

/** A name may have had a suffix only for as long as another session shared it. */
function hadName({ name, formerNames = [], tool, sessionId, cwd, host, link }: Session, words: string): boolean {
  const here = link ? `${host?.split("/")[0]}/` : "";
  const plain = [name.replace(/[@#][^@#]*$/, ""), name, ...formerNames.map((former) => here + former)];
  const parent = basename(dirname(cwd ?? ""));
  return plain.some((each) =>
    [each, `${each}@${tool}`, `${each}#${sessionId.slice(-4)}`, `${parent}/${each}`].some(
      (had) => lower(had) === lower(words),
    ),
  );
}

// From the most exact to the loosest. The first that matches anything decides.
const FIRST_WAYS: Way[] = [
  ({ id, sessionId, name, launchId }, { words }) => [id, sessionId, name, launchId].includes(words),
  ({ terminal, host }, { words }) =>
    host === null && terminal?.kind === "tmux" && [terminal.id, terminal.label].includes(words),
  ({ name }, { words }) => [":", "@", "#"].some((mark) => name.startsWith(words + mark)),
  ({ title }, { words }) => lower(title) === lower(words),
  ({ id, sessionId }, { words }) => id.startsWith(words) || sessionId.startsWith(words),
];
const LATER_WAYS: Way[] = [
  ({ branch }, { words }) => branch === words,
  (session, { words }) => hadName(session, words),
  (session, { folder }) => folder !== undefined && folderOf(session) === folder,
  ({ cwd, host }, { words }) => host === null && basename(cwd ?? "") === words,
  (session, { folder }) => isNear(session, folder),
  // A part must be whole words, so that a mistyped id doesn't select a session by chance.
  ({ title, branch }, { words, folder }) =>
    folder === undefined &&
    spaced(words).trim().length >= 3 &&
    [title, branch].some((text) => spaced(text ?? "").includes(spaced(words))),
];

/** Undefined if none fits. A live session goes before a helper, and before one that has ended. */
export function matchSession(sessions: readonly Session[], words: string, cwd?: string): Session | undefined {
  const exact = sessions.find(({ id }) => id === words);
  if (exact || words === "") return exact;
  const selector = {
    words,
    folder: /^(\/|\.\.?(\/|$))|\/$/.test(words) ? realPath(resolve(cwd ?? "/", words)) : undefined,
  };
  const listed = sessions.filter(({ state }) => state !== "offline");
  const pools = [
    listed.filter(({ ended, reason, parent }) => !parent && (!ended || reason === "crash")),
    listed,
    sessions,
  ];
  for (const ways of [FIRST_WAYS, LATER_WAYS]) {
    for (const pool of pools) {
      const found = ways
        .map((matches) => pool.filter((session) => matches(session, selector)))
        .find(({ length }) => length > 0);
      if (!found) continue;
      if (found.length === 1) return found[0];
      const list = found
        .map(({ name, id, title }) => `\n  ${[name, oneLine(id), title].filter(Boolean).join("  ")}`)
        .join("");
      throw new FleetError(`"${words}" fits ${found.length} sessions:${list}`, {
        hint: "Use one of these names or ids.",
        exitCode: 2,
      });
    }
  }
}

/** A shell may still be in a worktree that has been removed. */
export const workingFolder = (): string | undefined => unlessUnavailable(() => process.cwd());

export const noSuchSession = (words: string): FleetError =>
  new FleetError(`No session fits "${words}".`, { hint: "`fleet ls --all` lists them.", exitCode: 3 });

/** The one session that the user means. `cwd` is where a relative folder starts. */
export function selectSession(
  sessions: readonly Session[],
  selector: string,
  cwd: string | undefined = workingFolder(),
): Session {
  const session = matchSession(sessions, selector, cwd);
  if (session) return session;
  throw noSuchSession(selector);
}
