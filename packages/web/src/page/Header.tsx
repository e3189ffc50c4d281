import { AWAY_WORDS, clockTime } from "@fleet/presentation";
import { printable } from "@fleet/protocol";
import type { ReactNode } from "react";
import { api } from "./api.js";
import { clock, feed } from "./feed.js";
import { Name } from "./Name.js";
import { notice, useAction } from "./notice.js";
import { LIST_LINK, linkTo, route } from "./route.js";

function AwaySwitch(): ReactNode {
  const { link, isAway } = feed.use();
  const { isBusy, act } = useAction();
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-checked={isAway}
      disabled={isBusy || link !== "live"}
      onClick={() => act(() => api.setAway(!isAway), AWAY_WORDS[isAway ? "off" : "on"])}
    >
      Away
    </button>
  );
}

function LinkBanner(): ReactNode {
  const { link, sessions } = feed.use();
  if (link === "live" || link === "locked") return null;
  return (
    <p className="banner" role="status">
      {sessions
        ? `Out of date since ${clockTime(clock.get())}. Reconnecting…`
        : link === "lost"
          ? "fleet doesn't respond. Trying again…"
          : "Connecting…"}
    </p>
  );
}

function Notice(): ReactNode {
  const said = notice.use();
  return (
    <div aria-live="polite">
      {said && (
        <div className={said.isBad ? "notice bad" : "notice"}>
          <p>{printable(said.text)}</p>
          <button type="button" aria-label="Close the notice" onClick={() => notice.set(null)}>
            ×
          </button>
        </div>
      )}
    </div>
  );
}

export function Header({ needs }: { needs: number }): ReactNode {
  const { sessions } = feed.use();
  const { session, showsChanges, search, isNewTask } = route.use();
  const name = sessions?.get(session ?? "")?.name;
  const isInner = (session !== null || search !== null || isNewTask) && sessions !== undefined;
  return (
    <header className="top">
      <div className="bar">
        {isInner ? (
          <a href={showsChanges && session ? linkTo(session) : LIST_LINK} className="back">
            {showsChanges ? "Conversation" : "Sessions"} {needs > 0 && <span className="badge">{needs}</span>}
          </a>
        ) : null}
        <h1 className={isInner ? "unseen" : undefined}>fleet</h1>
        {name && (
          <small className="title">
            <Name text={name} />
          </small>
        )}
        {sessions && <AwaySwitch />}
      </div>
      <LinkBanner />
      <Notice />
    </header>
  );
}
