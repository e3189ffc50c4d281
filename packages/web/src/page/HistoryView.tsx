import { duration, placeOf } from "@fleet/presentation";
import { type PastSession, printable } from "@fleet/protocol";
import { type ReactNode, useEffect, useState } from "react";
import { api, whyUnread } from "./api.js";
import { clock } from "./feed.js";
import { historyLink } from "./route.js";

/** Each search starts a process on the computer. */
const TYPING_PAUSE_MS = 250;

function Passage({ match, words }: { match: string; words: string }): ReactNode {
  const at = match.indexOf(words);
  return (
    <span className="passage">
      {printable(match.slice(0, at))}
      <mark>{printable(words)}</mark>
      {printable(match.slice(at + words.length))}
    </span>
  );
}

function Result({ past }: { past: PastSession }): ReactNode {
  const { id, title, tool, updatedAt, match, matchIn, matchWords = "" } = past;
  const isSaid = match !== null && matchIn !== "title";
  return (
    <li className="card grey">
      <a href={historyLink(isSaid ? matchWords : "", id)} className="past">
        <strong>{printable(title)}</strong>
        <small>
          {printable([placeOf(past), tool, `${duration(clock.get() - updatedAt)} ago`].filter(Boolean).join(" · "))}
        </small>
        {isSaid && <Passage match={match} words={matchWords} />}
      </a>
    </li>
  );
}

export function HistoryView({ search }: { search: string }): ReactNode {
  const [text, setText] = useState(search);
  const [found, setFound] = useState<PastSession[] | string>("Reading the agents' files…");
  useEffect(() => {
    // Back from a result then finds the same search.
    history.replaceState(null, "", historyLink(text));
    const ending = new AbortController();
    const fail = (error: unknown): void => void (ending.signal.aborted || setFound(whyUnread(error)));
    const timer = setTimeout(() => api.history(text, ending.signal).then(setFound, fail), TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      ending.abort();
    };
  }, [text]);
  return (
    <section className="group">
      <h2>History</h2>
      <input
        type="search"
        className="search"
        aria-label="Search titles, prompts and answers"
        placeholder="Search titles, prompts and answers"
        maxLength={500}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {typeof found === "string" || found.length === 0 ? (
        <p className="calm" role="status">
          {typeof found === "string" ? printable(found) : "No session was found."}
        </p>
      ) : (
        <ul>
          {found.map((past) => (
            <Result key={past.id} past={past} />
          ))}
        </ul>
      )}
    </section>
  );
}
