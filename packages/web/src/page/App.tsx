import { accountLimits, limitWords } from "@fleet/presentation";
import { groupOf, printable } from "@fleet/protocol";
import { type ReactNode, useEffect } from "react";
import { ChangesView } from "./ChangesView.js";
import { clock, feed } from "./feed.js";
import { Header } from "./Header.js";
import { HistoryView } from "./HistoryView.js";
import { Locked } from "./Locked.js";
import { PastView } from "./PastView.js";
import { historyLink, route } from "./route.js";
import { SessionList } from "./SessionList.js";
import { SessionView } from "./SessionView.js";
import { NewTaskLink, NewTaskView } from "./Starting.js";
import { useSuccessor } from "./use-successor.js";

function Screen(): ReactNode {
  const { link, sessions } = feed.use();
  const { session: id, showsChanges, search, isNewTask } = route.use();
  const now = clock.use();
  useSuccessor(search === null ? id : null, sessions);
  if (link === "locked") return <Locked />;
  if (!sessions) return null;
  if (isNewTask) return <NewTaskView />;
  if (search !== null)
    return id === null ? <HistoryView search={search} /> : <PastView key={id} id={id} words={search} />;
  if (id === null)
    return (
      <>
        <SessionList sessions={[...sessions.values()]} />
        {accountLimits([...sessions.values()], now).map((limits) => (
          <p key={limits.account} className="limits">
            {printable(limitWords(limits, now))}
          </p>
        ))}
        <NewTaskLink />
        <a className="status onward" href={historyLink("")}>
          History
        </a>
      </>
    );
  const session = sessions.get(id);
  if (!session) return <p className="empty">That session has gone.</p>;
  return showsChanges ? <ChangesView key={id} session={session} /> : <SessionView key={id} session={session} />;
}

export function App(): ReactNode {
  const { link, sessions } = feed.use();
  const needs = [...(sessions?.values() ?? [])].filter((session) => groupOf(session) === "needs").length;
  useEffect(() => {
    document.title = needs > 0 ? `(${needs}) fleet` : "fleet";
    // Browsers offer a badge only over HTTPS, and may refuse it.
    navigator.setAppBadge?.(needs).catch(() => {});
  }, [needs]);
  return (
    <>
      <Header needs={needs} />
      <main className={sessions && link !== "live" ? "stale" : undefined}>
        <Screen />
      </main>
    </>
  );
}
