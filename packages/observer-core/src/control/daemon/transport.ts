import type { Daemon, DaemonMessage, DaemonRequest } from "@fleet/adapters";
import { reportOn } from "@fleet/journal";
import { FleetError, oneLine, type ProcessId, RequestDetail } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { type PendingRequest, type SessionRecord, sameProcess, sessionKey } from "@fleet/state";
import { NO_OFFER, type Offer } from "../../store/view.js";
import { within } from "../../within.js";
import { checkAnswer, journalAnswer } from "../check.js";
import { HOOK, ORDER, refused } from "../refusals.js";
import {
  type Answering,
  adapterNamed,
  type ControlParts,
  type Delivering,
  OutOfReach,
  type Transport,
} from "../transport.js";
import { connectToDaemon, type DaemonConnection } from "./connection.js";

const ORDERS = ["prompt", "steer", "interrupt"];
const CLOSES_WITHIN_MS = 3000;

/** A connection that is kept while a session has requests. For longer it would keep a session alive that its user has left. */
interface Watch {
  connection: Promise<DaemonConnection>;
  threads: Set<string>;
  open: Map<string | number, DaemonRequest & { message: DaemonMessage; isDenied?: boolean }>;
}

const toRefusal = (error: unknown): FleetError =>
  error instanceof FleetError ? error : refused(ORDER.byAgent(oneLine(messageOf(error), 300)));

/** Reaches a session as a second client of the daemon that runs it. */
export class DaemonTransport implements Transport {
  readonly #parts: ControlParts;
  /** The agents at terminals that this session's daemon may be serving. */
  readonly #clientsOf: (session: SessionRecord) => readonly ProcessId[];
  readonly #watches = new Map<string, Watch>();

  constructor(parts: ControlParts, clientsOf: (session: SessionRecord) => readonly ProcessId[]) {
    this.#parts = parts;
    this.#clientsOf = clientsOf;
    parts.pipeline.onChange(({ after }) => this.#keepWatch(after));
  }

  /** Watches the requests that were open before this observer started, or whose connection has dropped. */
  watchAll(): void {
    for (const session of this.#parts.pipeline.store.records.values()) this.#keepWatch(session);
  }

  close(): void {
    for (const id of this.#watches.keys()) this.#endWatch(id);
  }

  offerFor(session: SessionRecord, request: PendingRequest): Offer | undefined {
    const asked = this.#askedFor(session, request);
    if (!asked) return undefined;
    const detail = RequestDetail.parse({ ...request.detail, ...asked.detail });
    return {
      forms: asked.forms,
      always: asked.always,
      by: "channel",
      held: { ...request, detail, cwd: detail.cwd ?? request.cwd },
    };
  }

  async answer(answering: Answering): Promise<void> {
    const { session, request, answer } = answering;
    const connection = await this.#watches.get(session.id)?.connection;
    const asked = this.#askedFor(session, request);
    if (!connection || !asked) throw refused(HOOK.over);
    checkAnswer(answer, this.offerFor(session, request) ?? NO_OFFER);
    const takeBack = journalAnswer(this.#parts, answering);
    asked.isDenied = answer.type === "deny";
    try {
      await this.#daemonOf(session)?.answer(connection, asked.message, answer);
    } catch (error) {
      takeBack();
      throw toRefusal(error);
    }
    const hasClosed = (): boolean => !this.#watches.get(session.id)?.open.has(asked.message.id ?? "");
    if (!(await within(CLOSES_WITHIN_MS, hasClosed, 10))) throw refused(ORDER.unanswered);
  }

  ordersFor(session: SessionRecord): readonly string[] | undefined {
    return this.#daemonOf(session) && ORDERS;
  }

  async deliver({ session, order, onSending }: Delivering): Promise<string | undefined> {
    const daemon = this.#daemonOf(session) as Daemon;
    const connection = await this.#connect(session, daemon).catch((cause: unknown) => {
      throw new OutOfReach("Its daemon can't be reached.", { hint: ORDER.unanswered.remedy, cause });
    });
    try {
      if (order.type !== "interrupt" && !this.#isShown(session, await daemon.sessionsIn(connection, session.cwd ?? "")))
        throw new OutOfReach(ORDER.notShown.cause, { hint: ORDER.notShown.remedy });
      onSending();
      return await daemon.obey(connection, session.sessionId, order);
    } catch (error) {
      throw toRefusal(error);
    } finally {
      connection.close();
    }
  }

  /** A session that has had no prompt since `/new` has run no hook, but its terminal is still the daemon's client. */
  #daemonOf(session: SessionRecord): Daemon | undefined {
    const daemon = session.host === null ? adapterNamed(this.#parts, session.tool)?.daemon : undefined;
    if (!daemon || session.hooked) return session.inDaemon ? daemon : undefined;
    const records = [...this.#parts.pipeline.store.records.values()];
    return records.some(({ inDaemon, process }) => inDaemon && sameProcess(process, session.process))
      ? daemon
      : undefined;
  }

  /**
   * A daemon keeps a session for a while after its terminal has left it, and doesn't say which those are. Each terminal
   * shows one, so all are on screen if there are as many terminals in the folder.
   */
  #isShown(session: SessionRecord, held: readonly string[]): boolean {
    const { pipeline, processes } = this.#parts;
    const processOf = (session_id: string): ProcessId | null =>
      pipeline.store.records.get(sessionKey({ tool: session.tool, session_id }))?.process ?? null;
    const unexplained = held.filter((id) => {
      const client = processOf(id);
      return !client || processes.isAlive(client);
    });
    const terminals = this.#clientsOf(session).filter(
      (client) =>
        processes.folderOf(client.pid) === session.cwd || held.some((id) => sameProcess(processOf(id), client)),
    );
    return unexplained.includes(session.sessionId) && unexplained.length <= terminals.length;
  }

  async #connect(
    session: SessionRecord,
    daemon: Daemon,
    onMessage?: (message: DaemonMessage) => void,
  ): Promise<DaemonConnection> {
    const { home, env } = this.#parts.place;
    const transcript = (!session.isTranscriptReported && session.transcriptPath) || undefined;
    const connection = await connectToDaemon(
      daemon.socket({ home, env: { ...env, ...session.env } }, transcript),
      onMessage,
    );
    await daemon.greet(connection).catch((error: unknown) => {
      connection.close();
      throw error;
    });
    return connection;
  }

  /** The daemon's request about the same call, if the pairing is sure on both sides. */
  #askedFor(session: SessionRecord, request: PendingRequest): ReturnType<Watch["open"]["get"]> {
    const call = session.running.find(({ seq, summary }) => seq === request.call && summary === request.summary);
    const asked = [...(this.#watches.get(session.id)?.open.values() ?? [])].filter(({ callId }) => callId === call?.id);
    return request.via === "hook" && asked.length === 1 ? asked[0] : undefined;
  }

  #keepWatch(session: SessionRecord): void {
    const requests = session.requests.filter(({ outlastsTurn, outlastsCall }) => !outlastsTurn && !outlastsCall);
    const daemon = requests.length > 0 && !session.headless ? this.#daemonOf(session) : undefined;
    if (!daemon) {
      this.#endWatch(session.id);
      return;
    }
    const watch = this.#watches.get(session.id) ?? this.#beginWatch(session, daemon);
    for (const thread of requests.map(({ agentId }) => agentId ?? session.sessionId)) {
      if (watch.threads.has(thread)) continue;
      watch.threads.add(thread);
      // Without it the request is still shown, and answered by key or in its terminal.
      watch.connection.then((connection) => daemon.watch(connection, thread)).catch(() => {});
    }
  }

  #beginWatch(session: SessionRecord, daemon: Daemon): Watch {
    const { id } = session;
    const connection = this.#connect(
      session,
      daemon,
      (message) => this.#watches.get(id) === watch && this.#hear(id, daemon, watch, message),
    );
    const watch: Watch = { connection, threads: new Set(), open: new Map() };
    this.#watches.set(id, watch);
    const forget = (): void => {
      if (this.#watches.get(id) !== watch) return;
      this.#watches.delete(id);
      if (watch.open.size > 0) this.#parts.pipeline.republish(id);
    };
    connection.then(({ closed }) => closed).then(forget, forget);
    return watch;
  }

  #hear(sessionId: string, daemon: Daemon, watch: Watch, message: DaemonMessage): void {
    const { pipeline } = this.#parts;
    const asked = daemon.requestIn(message);
    if (asked && message.id !== undefined) {
      watch.open.set(message.id, { ...asked, message });
      pipeline.republish(sessionId);
      return;
    }
    const closedId = daemon.closedBy(message) ?? "";
    const [closed, session] = [watch.open.get(closedId), pipeline.store.records.get(sessionId)];
    const request = closed && session?.requests.find((each) => this.#askedFor(session, each) === closed);
    watch.open.delete(closedId);
    if (!session || !request) return;
    const event = {
      event: "RequestResolved",
      request_id: request.id,
      summary: request.summary,
      failed: closed.isDenied,
    };
    this.#parts.faults.contain("journal", () => pipeline.record([reportOn(session, "daemon", event)]));
  }

  #endWatch(sessionId: string): void {
    this.#watches.get(sessionId)?.connection.then(
      (connection) => connection.close(),
      () => {},
    );
    this.#watches.delete(sessionId);
  }
}
