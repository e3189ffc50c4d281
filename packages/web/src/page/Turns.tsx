import { clockTime, duration, plural } from "@fleet/presentation";
import { printable, type Turn } from "@fleet/protocol";
import type { ReactNode } from "react";
import { clock } from "./feed.js";

const RESULTS = new Map([
  ["ok", "✓"],
  ["failed", "✗"],
  ["running", "●"],
]);

function TurnCard({ turn, hasMessage }: { turn: Turn; hasMessage: boolean }): ReactNode {
  const { prompt, startedAt, endedAt, outcome, calls, callCount, message } = turn;
  const now = clock.use();
  const facts = [
    outcome?.replace("_", " ") ?? "open",
    duration((endedAt ?? now) - startedAt),
    plural(callCount, "tool"),
  ];
  return (
    <li className="card turn">
      <small>
        {clockTime(startedAt)} · {facts.join(", ")}
      </small>
      {prompt && <p className="prose prompt">{printable(prompt)}</p>}
      {callCount > calls.length && <small>{plural(callCount - calls.length, "earlier call")}</small>}
      {calls.length > 0 && (
        <ul className="calls">
          {calls.map(({ result, agentId, summary }, index) => (
            <li key={index}>
              <span role="img" aria-label={result} data-result={result}>
                {RESULTS.get(result) ?? "–"}
              </span>
              {printable(agentId ? `↳ ${summary}` : summary)}
            </li>
          ))}
        </ul>
      )}
      {message && hasMessage && <p className="prose">{printable(message)}</p>}
    </li>
  );
}

export function Turns({ turns, shownAbove }: { turns: Turn[]; shownAbove: string | null }): ReactNode {
  if (turns.length === 0) return null;
  return (
    <section className="group turns">
      <h2>Turns, newest first</h2>
      <ul>
        {turns.toReversed().map((turn, index) => (
          <TurnCard key={index} turn={turn} hasMessage={index > 0 || turn.message !== shownAbove} />
        ))}
      </ul>
    </section>
  );
}
