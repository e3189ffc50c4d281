import { type DiffRow, filesToOpen, NO_CHANGES, patchRows, pathsToCompare, plural } from "@fleet/presentation";
import { type ChangedFile, type Changes, oneLine, type Session } from "@fleet/protocol";
import { MOVE_KEYS, type Press, stepOf } from "../keys.js";
import { type App, type Area, explain, type Page, when } from "../page.js";
import { Scroller } from "../scroller.js";
import { changesFooting, fileHeading, fileListLines, noteLines } from "../text/changes.js";
import { bold, dim, gap, type Line, span, spread } from "../text/line.js";
import { diffRowLines } from "../text/request.js";
import { paragraph } from "../text/wrap.js";
import { stateLabel } from "../views/detail.js";
import { replyKey } from "./reply-key.js";

const READ_DEADLINE_MS = 60_000;
/** While its agent works, git runs at most this often. */
const REFRESH_MS = 3000;
const QUOTED_LENGTH = 80;

/** A line of the page, and what a key there is about. */
interface Row {
  line: Line;
  file?: ChangedFile;
  is?: "listed" | "heading";
  diff?: DiffRow;
}

function rowsOf(changes: Changes, patches: ReadonlyMap<string, string>, width: number): Row[] {
  const { files, problem, notes } = changes;
  const plain = (lines: Line[]): Row[] => lines.map((line) => ({ line }));
  const head = plain([...noteLines(notes, width), ...(notes.length > 0 ? [[]] : [])]);
  if (problem !== null || files.length === 0) return [...head, ...plain(paragraph(problem ?? NO_CHANGES, width, 0))];
  const list = fileListLines(files, width).map((line, index): Row => ({ line, file: files[index], is: "listed" }));
  const hunks = files.flatMap((file): Row[] => {
    const patch = patches.get(file.path);
    if (patch === undefined) return [];
    const rows = patchRows(patch).flatMap((diff) =>
      diffRowLines(diff, width + 2).map((line) => ({ line: line.slice(1), file, diff })),
    );
    return [{ line: [] }, { line: fileHeading(file, width), file, is: "heading" }, ...rows];
  });
  const unopened = files.length - patches.size;
  const more =
    unopened > 0 && patches.size > 0
      ? paragraph(`${plural(unopened, "file")} not shown. Press o on one in the list to open it.`, width, 0, {
          dim: true,
        })
      : [];
  return [...head, ...list, ...plain(more), ...hunks];
}

function quoteOf({ file, diff }: Row): string {
  if (!file) return "";
  const line = diff?.number.trim();
  if (!diff || !line) return `In ${file.path}: `;
  return `In ${file.path}${diff.sign === "-" ? `, removed line ${line}` : `:${line}`} (\`${oneLine(diff.text, QUOTED_LENGTH)}\`): `;
}

/** What has changed in a session's checkout: the files, then their hunks. */
export function changesPage(app: App, { id, name }: Session): Page {
  const scroller = new Scroller();
  const asked = new Set<string>();
  let loaded: { changes: Changes; patches: Map<string, string>; width?: number } | undefined;
  let laidOut: Row[] = [];
  let readFor: { updatedAt: number; at: number } | undefined;
  let [cursor, isReading] = [-1, false];

  async function read(): Promise<void> {
    const call = (patches?: string[]): Promise<Changes> =>
      app.connection().call("changes", { session: id, patches }, READ_DEADLINE_MS);
    isReading = true;
    const changes = await call().catch(
      (error: unknown): Changes => ({ checkout: null, base: null, files: [], notes: [], problem: explain(error) }),
    );
    const wanted = pathsToCompare([
      ...filesToOpen(changes.files),
      ...changes.files.filter(({ path }) => asked.has(path)),
    ]);
    const opened = await (wanted.length > 0 ? call(wanted) : Promise.resolve(undefined)).finally(
      () => (isReading = false),
    );
    if (opened?.problem) changes.notes.push(opened.problem);
    loaded = { changes, patches: new Map(opened?.files.map(({ path, patch = "" }) => [path, patch])) };
  }

  function moveTo(index: number): void {
    cursor = Math.max(0, Math.min(index, laidOut.length - 1));
    scroller.reveal(laidOut.slice(0, cursor).some(({ file }) => file) ? cursor : 0, cursor);
  }
  function goToHeading(index: number): void {
    if (index < 0) return;
    cursor = index;
    scroller.scrollTo(index);
  }
  /** Keeps the cursor on its line of its file, or else on that file. */
  function layOut(width: number): void {
    if (!loaded) return;
    const { file, is, diff } = laidOut[cursor] ?? {};
    const [wasAt, { top }] = [cursor, scroller.shown];
    laidOut = rowsOf(loaded.changes, loaded.patches, width);
    loaded.width = width;
    const nearest = (isSame: (row: Row) => boolean): number | undefined =>
      laidOut
        .flatMap((row, index) => (file && row.file?.path === file.path && isSame(row) ? index : []))
        .sort((a, b) => Math.abs(a - wasAt) - Math.abs(b - wasAt))[0];
    const hasText = (row: Row): boolean =>
      row.is === is && row.diff?.sign === diff?.sign && row.diff?.text === diff?.text;
    cursor =
      nearest((row) => hasText(row) && row.diff?.number === diff?.number) ??
      nearest(hasText) ??
      nearest((row) => row.is === is) ??
      cursor;
    scroller.setLength(laidOut.length);
    scroller.scrollTo(top === 0 ? 0 : top + cursor - wasAt);
    if (cursor >= 0) scroller.reveal(cursor);
  }

  /** From the list it goes to a file's hunks, and from those back to the list. */
  async function open(): Promise<void> {
    const { file, is } = laidOut[cursor] ?? {};
    const indexOf = (kind: Row["is"]): number =>
      laidOut.findIndex((row) => row.is === kind && row.file?.path === file?.path);
    if (!file || !loaded) return;
    if (is !== "listed") return moveTo(indexOf("listed"));
    if (indexOf("heading") < 0) {
      const { width = 80 } = loaded;
      asked.add(file.path);
      await read();
      layOut(width);
    }
    goToHeading(indexOf("heading"));
  }

  function body({ width, height }: Area): Line[] {
    const updatedAt = app.selection.withId(id)?.updatedAt ?? readFor?.updatedAt ?? 0;
    if (!isReading && (!readFor || (readFor.updatedAt !== updatedAt && performance.now() - readFor.at > REFRESH_MS))) {
      readFor = { updatedAt, at: performance.now() };
      app.attempt(read);
    }
    if (!loaded) return [[dim(" Comparing…")]];
    if (loaded.width !== width - 3) layOut(width - 3);
    cursor = cursor < 0 ? laidOut.findIndex(({ file }) => file) : Math.min(cursor, laidOut.length - 1);
    const note = loaded.changes.files.length > 0 ? [gap(1), ...changesFooting(loaded.changes)] : [];
    const shown = scroller.view(
      laidOut.map(({ line }) => line),
      width,
      height,
      note,
    );
    const { top } = scroller.shown;
    return shown.map((line, row) =>
      row === shown.length - 1 ? line : [span(top + row === cursor ? "❯ " : "  ", { bold: true }), ...line],
    );
  }

  return {
    title({ width, now }) {
      const session = app.selection.withId(id);
      return spread([bold(name), gap(2), span("Changes")], session ? [stateLabel(session, now)] : [], width);
    },
    body,
    bindings() {
      const row = laidOut[cursor];
      const { top, end } = scroller.shown;
      const isHeading = (each: Row, index: number, step: number): boolean =>
        each.is === "heading" && (index - cursor) * step > 0;
      const stepFile = ({ key }: Press): void =>
        goToHeading(
          key === "tab"
            ? laidOut.findIndex((each, at) => isHeading(each, at, 1))
            : laidOut.findLastIndex((each, at) => isHeading(each, at, -1)),
        );
      return [
        ...when(
          loaded?.changes.files.length,
          { keys: MOVE_KEYS, hint: ["j/k", "move"], run: ({ key }) => moveTo(cursor + stepOf(key, end - top)) },
          { keys: ["o", " "], hint: ["o", row?.is === "listed" ? "open" : "list"], run: open },
          { keys: ["tab", "shift-tab"], hint: ["Tab", "next file"], run: stepFile },
        ),
        ...replyKey(app, app.selection.withId(id), row && quoteOf(row)),
        { keys: ["D"], run: app.back },
      ];
    },
  };
}
