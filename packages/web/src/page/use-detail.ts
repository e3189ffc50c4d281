import type { Session, SessionDetail } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";
import { useEffect, useState } from "react";
import { api } from "./api.js";
import { useInReach } from "./feed.js";

const RETRY_MS = 2000;

/** The last known detail of a session. It is fetched again whenever its row changes, one call at a time. */
export function useDetail(session: Session): { detail: SessionDetail | undefined; hasFailed: boolean } {
  const isInReach = useInReach(session);
  const [detail, setDetail] = useState<SessionDetail>();
  const [fetchedFor, setFetchedFor] = useState<Session>();
  const [isFetching, setFetching] = useState(false);
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    if (!isInReach || isFetching || fetchedFor === session) return;
    setFetching(true);
    api.show(session.id).then(
      (fetched) => {
        setDetail(fetched);
        setFailed(false);
        setFetchedFor(session);
        setFetching(false);
      },
      () => {
        setFailed(true);
        setTimeout(() => setFetching(false), RETRY_MS);
      },
    );
  }, [session, isInReach, isFetching, fetchedFor]);
  return { detail, hasFailed };
}

/** The row is newer than the detail, so it decides which requests are open. One with no detail can't be answered. */
export const openRequests = (session: Session, detail: SessionDetail | undefined): OpenRequest[] =>
  session.requests.map((request) => {
    const whole = detail?.requests.find(({ id, summary }) => id === request.id && summary === request.summary);
    return whole ? { ...whole, ...request } : { ...request, forms: [], detail: null, refusal: null };
  });

export const NOT_LOADED = "Its request could not be loaded, so it can't be answered yet. Trying again…";
