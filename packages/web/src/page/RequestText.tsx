import {
  CUT_SHORT,
  type DiffRow,
  diffRows,
  fileFacts,
  filesOf,
  folderOf,
  MARK,
  markLineFeeds,
  NO_FOLDER,
  OUTSIDE,
  pathFrom,
} from "@fleet/presentation";
import type { CheckedPath, FileEffect } from "@fleet/protocol";
import { type OpenRequest, revealHidden } from "@fleet/protocol/internal";
import type { ReactNode } from "react";

const DIFF_CLASSES = new Map([
  ["+", "added"],
  ["-", "removed"],
  ["", "remark"],
]);

/** Every character of the text. Those that can't be seen are spelled out, and stand out. */
export function Exact({ text }: { text: string }): ReactNode {
  return revealHidden(text)
    .split(MARK)
    .map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));
}

export function Diff({ rows }: { rows: DiffRow[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <pre className="diff">
      {rows.map(({ sign, number, text }, index) => (
        <span key={index} className={DIFF_CLASSES.get(sign)}>
          <span className="gutter">{number ? `${number} ${sign}` : sign}</span>
          <span className="line">
            <Exact text={text} />
          </span>
        </span>
      ))}
    </pre>
  );
}

function Place({ lead, place, project }: { lead: string; place: CheckedPath; project: string | null }): ReactNode {
  const named = (words: string, path: string): ReactNode => (
    <span>
      {words}{" "}
      <code className="path">
        <Exact text={markLineFeeds(pathFrom(project, path))} />
      </code>{" "}
    </span>
  );
  return (
    <>
      {named(lead, place.path)}
      {place.target && named("which leads to", place.target)}
      {place.isOutside && <small className="danger">{OUTSIDE} </small>}
    </>
  );
}

function File({ file, project }: { file: FileEffect; project: string | null }): ReactNode {
  if (file.verb === "shows" && file.text !== null) {
    return (
      <pre className="plan">
        <Exact text={file.text.trimEnd()} />
      </pre>
    );
  }
  return (
    <>
      <p className="file">
        <Place lead={file.verb} place={file} project={project} />
        {file.moveTo && <Place lead="and moves it to" place={file.moveTo} project={project} />}
        <small>{fileFacts(file)}</small>
      </p>
      <Diff rows={diffRows(file)} />
    </>
  );
}

/** A request in full, except its questions. Nothing scrolls or folds, so the user passes all of it to answer. */
export function RequestText({ request, cwd }: { request: OpenRequest; cwd: string | null }): ReactNode {
  const { command, text, note, questions, cut } = request.detail ?? {};
  const [files, folder] = [filesOf(request, cwd), folderOf(request, cwd)];
  const isBare = !(command || files.length || text || questions?.length);
  return (
    <>
      {folder && (
        <p className={folder === "unknown" || folder.path === cwd ? "file folder dim" : "file folder"}>
          {folder === "unknown" ? NO_FOLDER : <Place lead="in" place={folder} project={null} />}
        </p>
      )}
      {isBare && (
        <p className="prose">
          <Exact text={request.summary || "Its terminal shows what for."} />
        </p>
      )}
      {command && (
        <pre className="command">
          <Exact text={markLineFeeds(command)} />
        </pre>
      )}
      {files.map((file, index) => (
        <File key={index} file={file} project={cwd} />
      ))}
      {text && (
        <pre className={request.kind === "plan" ? "plan" : undefined}>
          <Exact text={text.trimEnd()} />
        </pre>
      )}
      {note && (
        <p className="prose dim">
          <Exact text={`Its reason: ${note}`} />
        </p>
      )}
      {cut && <p className="danger">{CUT_SHORT}</p>}
    </>
  );
}
