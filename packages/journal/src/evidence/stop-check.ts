// A Stop hook is not always the end of a turn. Another hook may block it, a prompt may have been typed ahead, and a goal
// begins the next turn at once.

import type { Adapter, Place } from "@fleet/adapters";
import { changedAt, type ProcessInspector, readJson } from "@fleet/system";
import { otherHooksRun } from "./other-hooks.js";
import { Tail } from "./tail.js";

/** An agent that goes on does so within this time. */
export const REST_MS = 200;
/** A process that began with the stop and lasts longer than this is taken for no hook. */
const LONGEST_HOOK_MS = 60_000;

export interface StoppedSession {
  sessionId: string;
  place: Place;
  hookParent: number | null;
  transcriptPath: string | null;
  stoppedAt: number;
}

type Progress = { status?: string; timestamp: number };

/** Tells when a stop has become final. Where nothing shows the agent at work, it is. */
export class StopCheck {
  readonly #adapter: Adapter;
  readonly #processes: ProcessInspector;
  readonly #session: StoppedSession;
  readonly #tail: Tail | undefined;
  #logged: Progress | undefined;
  #hooksRanAt = 0;

  constructor(adapter: Adapter, processes: ProcessInspector, session: StoppedSession) {
    this.#adapter = adapter;
    this.#processes = processes;
    this.#session = session;
    const { transcriptPath } = session;
    this.#tail = transcriptPath && adapter.evidence?.transcript?.progress ? new Tail(transcriptPath) : undefined;
  }

  /** The milliseconds for which the agent must still stay at rest. Undefined while it is at work. */
  timeLeft(): number | undefined {
    const { status, timestamp } = this.#inStatusFile() ?? this.#inTranscript() ?? this.#inProcesses();
    if (status !== "idle") return undefined;
    const age = Date.now() - timestamp;
    return age < 0 ? 0 : Math.max(0, REST_MS - age);
  }

  #inStatusFile(): Progress | undefined {
    const { hookParent: pid, place, sessionId } = this.#session;
    const files = { json: readJson, changedAt, opened: () => [] };
    const sighting = pid ? this.#adapter.evidence?.status?.read({ pid, place }, files) : undefined;
    return sighting?.status && sighting.session_id === sessionId ? sighting : undefined;
  }

  #inTranscript(): Progress | undefined {
    for (const line of this.#tail?.read().reverse() ?? []) {
      const progress = this.#adapter.evidence?.transcript?.progress?.(line);
      if (!progress) continue;
      this.#logged = progress;
      break;
    }
    return this.#logged;
  }

  #inProcesses(): Progress {
    const { hookParent, stoppedAt } = this.#session;
    const { hooks } = this.#adapter;
    const runsCommands = hooks !== undefined && !("source" in hooks);
    if (
      !runsCommands ||
      Date.now() - stoppedAt > LONGEST_HOOK_MS ||
      !otherHooksRun(this.#processes, hookParent, stoppedAt)
    )
      return { status: "idle", timestamp: this.#hooksRanAt };
    this.#hooksRanAt = Date.now();
    return { status: "working", timestamp: stoppedAt };
  }
}
