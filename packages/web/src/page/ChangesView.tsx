import {
  changedPath,
  changesInBrief,
  fileRemarks,
  filesToOpen,
  NO_CHANGES,
  patchRows,
  pathsToCompare,
  plural,
  TOUCHED_LEGEND,
} from "@fleet/presentation";
import { type ChangedFile, type Changes, printable, type Session } from "@fleet/protocol";
import { type ReactNode, useEffect, useState } from "react";
import { api, whyUnread } from "./api.js";
import { Fold } from "./Fold.js";
import { Diff, Exact } from "./RequestText.js";
import { Counts } from "./Summary.js";

const LISTED_AT_ONCE = 200;
/** Each open file costs a run of git, so only a small change is shown open. */
const MOST_OPEN = 6;

/** The changes, or why they can't be read. They are read again when a turn has ended. */
function useChanges({ id, changes: counts }: Session, file?: ChangedFile): Changes | string | undefined {
  const [changes, setChanges] = useState<Changes | string>();
  const paths = JSON.stringify(file ? pathsToCompare([file]) : []);
  const version = JSON.stringify(counts);
  useEffect(() => {
    let isWanted = true;
    api
      .changes(id, JSON.parse(paths))
      .catch(whyUnread)
      .then((read) => isWanted && setChanges(read));
    return () => {
      isWanted = false;
    };
  }, [id, paths, version]);
  return typeof changes === "object" ? (changes.problem ?? changes) : changes;
}

const Waiting = ({ problem }: { problem: string | undefined }): ReactNode => (
  <p className="aside">{printable(problem ?? "Comparing…")}</p>
);

function Hunks({ session, file }: { session: Session; file: ChangedFile }): ReactNode {
  const changes = useChanges(session, file);
  if (typeof changes !== "object") return <Waiting problem={changes} />;
  return <Diff rows={patchRows(changes.files.find(({ path }) => path === file.path)?.patch ?? "")} />;
}

function FileHeading({ file }: { file: ChangedFile }): ReactNode {
  const { added, removed, touched } = file;
  return (
    <>
      {touched && (
        <span role="img" aria-label="edited by this session" data-result="running">
          ●
        </span>
      )}
      <code className="path">
        <Exact text={changedPath(file)} />
      </code>{" "}
      {added !== null && removed !== null && <Counts added={added} removed={removed} />}{" "}
      <small>{fileRemarks(file)}</small>
    </>
  );
}

export function ChangesView({ session }: { session: Session }): ReactNode {
  const changes = useChanges(session);
  const [listed, setListed] = useState(LISTED_AT_ONCE);
  if (typeof changes !== "object") return <Waiting problem={changes} />;
  const { files, notes } = changes;
  const open = files.length <= MOST_OPEN ? filesToOpen(files) : [];
  return (
    <section className="changes" aria-label="Changes">
      <h2>{files.length > 0 ? changesInBrief(changes) : NO_CHANGES}</h2>
      {files.some(({ touched }) => touched) && <small>{TOUCHED_LEGEND}</small>}
      {notes.map((note) => (
        <p key={note} className="warning">
          {printable(note)}
        </p>
      ))}
      {files.slice(0, listed).map((file) => (
        <Fold key={file.path} className="card" heading={<FileHeading file={file} />} startsOpen={open.includes(file)}>
          {() => <Hunks session={session} file={file} />}
        </Fold>
      ))}
      {files.length > listed && (
        <button type="button" onClick={() => setListed(listed + LISTED_AT_ONCE)}>
          Show more of {plural(files.length, "file")}
        </button>
      )}
    </section>
  );
}
