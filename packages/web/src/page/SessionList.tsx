import { GROUP_HEADINGS, nextRequest } from "@fleet/presentation";
import { type Group, groupOf, type Session, sortSessions } from "@fleet/protocol";
import { GROUPS, type OpenRequest } from "@fleet/protocol/internal";
import type { ReactNode } from "react";
import { RequestView } from "./RequestView.js";
import { linkTo } from "./route.js";
import { colourClass, Summary } from "./Summary.js";
import { NOT_LOADED, openRequests, useDetail } from "./use-detail.js";

/** A longer request would bury the rest of the queue, so it is read on its session's screen. */
const SHORT = { characters: 400, lines: 10 };

function isShort({ detail, effect, modes }: OpenRequest): boolean {
  if (!detail || detail.questions || modes) return false;
  const files = effect?.files.flatMap(({ path, text }) => [path, text]) ?? [detail.path];
  const whole = [detail.command, ...files, detail.diff, detail.text, detail.note].filter(Boolean).join("\n");
  return whole.length <= SHORT.characters && whole.split("\n").length <= SHORT.lines;
}

function Row({
  session,
  request,
  hasFailed,
}: {
  session: Session;
  request?: OpenRequest;
  hasFailed?: boolean;
}): ReactNode {
  return (
    <li className={`card ${colourClass(session)}`}>
      <a href={linkTo(session.id)}>
        <Summary session={session} hasHeadline={!request || session.requests.length > 1} />
      </a>
      {hasFailed && (
        <p className="status doubt" role="status">
          {NOT_LOADED}
        </p>
      )}
      {request && <RequestView key={request.id} session={session} request={request} />}
    </li>
  );
}

function AskingRow({ session }: { session: Session }): ReactNode {
  const { detail, hasFailed } = useDetail(session);
  const next = openRequests(session, detail).find(({ id }) => id === nextRequest(session)?.id);
  return <Row session={session} request={next && isShort(next) ? next : undefined} hasFailed={hasFailed} />;
}

const canBeAnswered = ({ link, requests }: Session): boolean =>
  link !== "down" && requests.some(({ answerable, sent }) => answerable || sent);

function Section({ group, members }: { group: Group; members: Session[] }): ReactNode {
  if (members.length === 0) return group === "needs" && <p className="calm">Nothing needs you.</p>;
  return (
    <section className={`group ${group}`}>
      <h2>
        {GROUP_HEADINGS[group]} <span className="badge">{members.length}</span>
      </h2>
      <ul>
        {members.map((session) =>
          canBeAnswered(session) ? (
            <AskingRow key={session.id} session={session} />
          ) : (
            <Row key={session.id} session={session} />
          ),
        )}
      </ul>
    </section>
  );
}

export function SessionList({ sessions }: { sessions: Session[] }): ReactNode {
  const sorted = sortSessions(sessions).filter(({ state }) => state !== "offline");
  if (sorted.length === 0) {
    return (
      <div className="empty">
        <h2>No sessions</h2>
        <p>Start an agent on your computer, and it appears here.</p>
      </div>
    );
  }
  return GROUPS.map((group) => (
    <Section key={group} group={group} members={sorted.filter((session) => groupOf(session) === group)} />
  ));
}
