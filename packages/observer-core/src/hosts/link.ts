import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Report } from "@fleet/journal";
import { FleetError, FleetEvent, Session, type Update } from "@fleet/protocol";
import type { Host } from "@fleet/protocol/internal";
import { linkOf, type SessionRecord, shiftTimes } from "@fleet/state";
import type { Connection } from "../client/connection.js";
import type { EventPipeline } from "../store/event-pipeline.js";
import type { Faults } from "../store/faults.js";
import { isListed } from "../store/session-store.js";
import { openLink } from "./ssh.js";

/** Longer than the slowest calls can take, which are typing a reply and running git. */
export const LINK_CALL_MS = 25_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 60_000;
/** After a link that lasted this long, the retry delay goes back to its shortest. */
const SOUND_MS = 10_000;
const PING_MS = 5000;
/** A smaller difference is taken to be network delay, not a difference between the clocks. */
const SKEW_MS = 2000;

const mirrorReport = (
  host: string,
  { tool, sessionId }: Session,
  mirror: Session | null,
  timestamp: number,
): Report => ({
  ...FleetEvent.parse({ event: "Mirror" }),
  tool,
  session_id: sessionId,
  host,
  mirror,
  timestamp,
  via: "link",
});

/** Keeps one machine's sessions in this observer's journal, and reconnects with back-off. */
export class Link {
  readonly host: Host;
  /** Undefined while the machine is out of reach. */
  connection: Connection | undefined;
  /** How far this machine's clock is ahead of that one's. */
  shift = 0;
  readonly #pipeline: EventPipeline;
  readonly #faults: Faults;
  readonly #ending = new AbortController();
  #isToldAway = false;

  constructor(host: Host, pipeline: EventPipeline, faults: Faults) {
    this.host = host;
    this.#pipeline = pipeline;
    this.#faults = faults;
    this.#run();
  }

  close(): void {
    this.#ending.abort();
  }

  /** Away mode here turns it on there. It is turned off only if it was this link that turned it on. */
  async tellAway(): Promise<void> {
    const on = this.#pipeline.isAway;
    if (!this.connection || (!on && !this.#isToldAway)) return;
    await this.connection.call("away", { on });
    this.#isToldAway = on;
  }

  async #run(): Promise<void> {
    const { signal } = this.#ending;
    const part = `host ${this.host.name}`;
    for (let delay = FIRST_RETRY_MS; !signal.aborted; delay = Math.min(delay * 2, LONGEST_RETRY_MS)) {
      const startedAt = performance.now();
      await this.#faults.contain(part, () => this.#stayConnected(() => delete this.#faults.current[part]));
      if (performance.now() - startedAt > SOUND_MS) delay = FIRST_RETRY_MS;
      await pause(delay, undefined, { signal }).catch(() => {});
    }
    delete this.#faults.current[part];
  }

  async #stayConnected(onUp: () => void): Promise<void> {
    const connection = await openLink(this.host, this.#ending.signal);
    const pings = setInterval(() => connection.call("ping", {}, 2 * PING_MS).catch(connection.close), PING_MS);
    let fault: unknown = new FleetError("The link was lost.");
    try {
      const { now } = await connection.call("status", {});
      this.shift = Math.abs(Date.now() - now) > SKEW_MS ? Math.round((Date.now() - now) / 1000) * 1000 : 0;
      await connection.subscribe(["sessions"], (update) => {
        try {
          this.#take(update);
        } catch (error) {
          fault = error;
          connection.close();
        }
      });
      this.#setConnection(connection);
      onUp();
      await this.tellAway();
      await connection.closed;
    } finally {
      clearInterval(pings);
      connection.close();
      this.#setConnection(undefined);
    }
    if (!this.#ending.signal.aborted) throw fault;
  }

  #setConnection(connection: Connection | undefined): void {
    this.connection = connection;
    for (const record of mirrorsOf(this.#pipeline, this.host.name)) this.#pipeline.publish(record);
  }

  #take(update: Update): void {
    if (this.#ending.signal.aborted) return;
    const gone = (isGone: (id: string) => boolean): SessionRecord[] =>
      mirrorsOf(this.#pipeline, this.host.name).filter(({ mirror }) => isGone(mirror?.id ?? ""));
    if (update.type === "session") this.#mirror(update.session, Date.now());
    else if (update.type === "removed")
      forget(
        this.#pipeline,
        gone((id) => id === update.session),
      );
    else if (update.type === "snapshot") {
      const ids = new Set(update.sessions.map(({ id }) => id));
      forget(
        this.#pipeline,
        gone((id) => !ids.has(id)),
      );
      for (const session of update.sessions) this.#mirror(session);
    }
  }

  /** Without `at`, as in a snapshot, the event is dated by the session's state, so an old state raises no alert. */
  #mirror(value: unknown, at?: number): void {
    const session = Session.safeParse(value).data;
    if (!session)
      throw new FleetError("Its sessions are of another version of fleet.", { hint: "Upgrade the older of the two." });
    // Skip the sessions that it mirrors itself, or two machines that have added each other would mirror endlessly.
    if (session.link !== null) return;
    const mirror = shiftTimes(session, this.shift);
    const host = [this.host.name, session.host].filter(Boolean).join("/");
    const known = this.#pipeline.store.records.get(`${this.host.name}/${session.id}`);
    if (known && isListed(known) && isDeepStrictEqual(known.mirror, mirror)) return;
    this.#pipeline.record([mirrorReport(host, session, mirror, at ?? Math.min(mirror.since, Date.now()))]);
  }
}

export const mirrorsOf = ({ store }: EventPipeline, name?: string): SessionRecord[] =>
  [...store.records.values()].filter(
    (record) => record.mirror && isListed(record) && linkOf(record) === (name ?? linkOf(record)),
  );

export function forget(pipeline: EventPipeline, records: readonly SessionRecord[]): void {
  pipeline.record(
    records.flatMap(({ host, mirror }) => (host && mirror ? mirrorReport(host, mirror, null, Date.now()) : [])),
  );
}
