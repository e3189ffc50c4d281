import type { Adapter, TranscriptSource } from "@fleet/adapters";
import { reportOn, Tail } from "@fleet/journal";
import type { EventInput } from "@fleet/protocol";
import { isAtRest, type SessionRecord } from "@fleet/state";
import { type Watch, watchPath } from "@fleet/system";
import { namedTranscript } from "../reading/transcript-of.js";
import { adapterOf, type EvidenceContext, recordIfChanged, type Source } from "./context.js";

/** A transcript trails the hooks, so it is followed for a while after a turn. */
const AFTERMATH_MS = 5000;
/** A turn's first lines may be a little older than the event that opened it. */
const HEAD_START_MS = 1000;

const isOfCall = ({ event }: EventInput): boolean => event === "PreToolUse" || event === "PostToolUse";

const isLively = (session: SessionRecord): boolean =>
  (!session.end && !isAtRest(session)) || Date.now() - session.updatedAt < AFTERMATH_MS;

/** Follows the transcripts of the sessions that are at work. One at rest costs nothing after the first look. */
export function transcripts(context: EvidenceContext): Source {
  const followed = new Map<string, { tail: Tail; watch?: Watch }>();
  const resting = new WeakSet<SessionRecord>();

  function read(session: SessionRecord, tail: Tail, source: TranscriptSource, adapter: Adapter): void {
    // What came before the latest turn is history.
    const from = (session.turns.at(-1)?.startedAt ?? 0) - (session.hooked ? 0 : HEAD_START_MS);
    const events = tail.read().flatMap((line) => source.read(line));
    const first = session.turns.length > 0 ? 0 : events.findLastIndex(({ prompt }) => prompt);
    for (const event of events.slice(Math.max(0, first))) {
      if ((event.timestamp ?? 0) < from || (source.onlyWithoutHooks && session.hooked && !isOfCall(event))) continue;
      recordIfChanged(context, reportOn(session, "transcript", { ...event, cwd: session.cwd }, adapter));
    }
  }

  function follow(session: SessionRecord): void {
    if (!isLively(session)) resting.add(session);
    const adapter = adapterOf(context, session);
    const source = adapter?.evidence?.transcript;
    const path = adapter && source && namedTranscript(session, adapter, context.place);
    if (!adapter || !source || !path) return;
    const isNew = followed.get(session.id)?.tail.path !== path;
    if (isNew) followed.get(session.id)?.watch?.close();
    const entry = (!isNew && followed.get(session.id)) || { tail: new Tail(path) };
    followed.set(session.id, entry);
    // An agent may have hooks for its turns and none for its calls, as when its plugin is kept out.
    const isWanted = !(source.onlyWithoutHooks && session.hooked && (session.reportsCalls || isAtRest(session)));
    if (isWanted && context.wake && isLively(session)) {
      entry.watch ??= watchPath(path, () => context.wake?.(0));
      entry.watch.renew();
    } else {
      entry.watch?.close();
      entry.watch = undefined;
    }
    const hasAllThatMatters = session.end && (session.lastMessage !== null || !session.turns.length);
    if (isWanted && (entry.watch || (isNew && !hasAllThatMatters))) read(session, entry.tail, source, adapter);
  }

  return {
    name: "transcripts",
    check() {
      for (const session of [...context.store.records.values()]) if (!resting.has(session)) follow(session);
      for (const [id, { watch }] of followed) {
        if (context.store.records.has(id)) continue;
        watch?.close();
        followed.delete(id);
      }
    },
    close() {
      for (const { watch } of followed.values()) watch?.close();
    },
  };
}
