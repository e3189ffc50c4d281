import { accountOf, ConversationReader } from "@fleet/conversations";
import { foldPastSessions } from "@fleet/journal";
import type { Changes, ControlCall, Conversation, Session } from "@fleet/protocol";
import type { SessionSetting } from "@fleet/protocol/internal";
import { isAtRest, type SessionRecord } from "@fleet/state";
import { matchSession, noSuchSession } from "../store/select.js";
import { isListed, type SessionStore } from "../store/session-store.js";
import type { Sources } from "../store/sources.js";
import { turnsOf } from "../store/view.js";
import { changesIn } from "./changes.js";
import { keptRecords } from "./kept-sessions.js";
import { transcriptOf } from "./transcript-of.js";

/** The start of an id that is shorter than this would select too many sessions to fold. */
const SHORTEST_PAST_ID = 4;

type Call<Method extends ControlCall["method"]> = Omit<Extract<ControlCall, { method: Method }>, "method">;

/** Finds a session of this machine, also one that has ended, and reads its conversation and its changes. */
export class Readings {
  readonly #sources: Sources;
  readonly #store: SessionStore;
  readonly #conversations = new ConversationReader();
  /** The sessions that were last looked up in the journal, since several calls follow for one of them. */
  #past: SessionRecord[] = [];

  constructor(sources: Sources, store: SessionStore) {
    this.#sources = sources;
    this.#store = store;
  }

  /** A session that `/clear` has replaced counts only if no listed one fits. Any other is found by its id. */
  async find({ selector, cwd }: Call<"find">): Promise<Session> {
    const store = this.#store;
    const among = (records: SessionRecord[]): Session | undefined =>
      matchSession(
        records.map((record) => store.view(record)),
        selector,
        cwd,
      );
    const known = [...store.records.values()];
    const session =
      among(known.filter(isListed)) ??
      among(known.filter((record) => !record.mirror)) ??
      among(await this.#lookUp(selector));
    if (session) return session;
    throw noSuchSession(selector);
  }

  async conversation({ session: id, ...query }: Call<"conversation">): Promise<Conversation> {
    const session = await this.#recordOf(id);
    const { adapters, place } = this.#sources;
    const adapter = adapters.find(({ name }) => name === session.tool);
    const subject = {
      id,
      cwd: session.cwd,
      isAtWork: !session.end && !isAtRest(session),
      turns: turnsOf(session),
      mayHaveTranscript: session.hooked && adapter?.conversation !== undefined,
      open: (subagent: string | undefined) => transcriptOf(session, adapter, place, subagent),
    };
    return this.#conversations.read(subject, query);
  }

  async changes({ session, patches }: Call<"changes">): Promise<Changes> {
    return changesIn(await this.#recordOf(session), this.#store, this.#sources.place, patches);
  }

  async setting({ session: id }: Call<"setting">): Promise<SessionSetting> {
    const session = await this.#recordOf(id);
    const { tool, sessionId, permissionMode } = session;
    const adapter = this.#sources.adapters.find(({ name }) => name === tool);
    // A shared daemon's hooks, and reports, bring no variables. The folder that has its transcript tells them.
    const [kept] = session.process ? [] : await keptRecords(this.#sources, this.#store, tool, sessionId);
    const variables = Object.entries(adapter ? accountOf(adapter, (kept ?? session).env).env : {});
    const transcript = transcriptOf(kept ?? session, adapter, this.#sources.place);
    return {
      account: Object.fromEntries(variables.map(([name, value = ""]) => [name, value])),
      permissionMode,
      transcript: typeof transcript === "string" ? undefined : transcript.file,
    };
  }

  async #recordOf(id: string): Promise<SessionRecord> {
    const isIt = (record: SessionRecord): boolean => record.id === id;
    const record = this.#store.records.get(id) ?? this.#past.find(isIt) ?? (await this.#lookUp(id)).find(isIt);
    if (record) return record;
    throw noSuchSession(id);
  }

  async #lookUp(id: string): Promise<SessionRecord[]> {
    const sessionId = id.slice(id.indexOf(":") + 1);
    if (sessionId.length < SHORTEST_PAST_ID) return [];
    const journalled = await foldPastSessions(this.#sources.paths, sessionId);
    const tool = id.slice(0, Math.max(0, id.indexOf(":")));
    const found = journalled.length > 0 ? journalled : await keptRecords(this.#sources, this.#store, tool, sessionId);
    // It has left the list, so it is over even if its own events don't say so.
    this.#past = found
      .filter(({ mirror }) => !mirror)
      .map((record) => ({
        ...record,
        state: "offline",
        reason: "exited",
        end: record.end ?? { at: record.updatedAt, cause: "exited" },
      }));
    return this.#past;
  }
}
