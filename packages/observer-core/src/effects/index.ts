import { createHash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import type { Adapter } from "@fleet/adapters";
import type { FileChange, RequestDetail, RequestEffect, SessionDetail } from "@fleet/protocol";
import type { OpenRequest } from "@fleet/protocol/internal";
import type { PendingRequest, SessionRecord } from "@fleet/state";
import type { SessionStore } from "../store/session-store.js";
import { localDisk, unreachableDisk } from "./disk.js";
import { fileEffects } from "./file-effects.js";
import { type Paths, type Survey, survey } from "./survey.js";

const READ_DEADLINE_MS = 1000;
const RECHECK_MS = 750;
const SLOW_DISK = unreachableDisk("Its disk didn't answer within a second.");
const ELSEWHERE = unreachableDisk("It was reported from elsewhere, so fleet can't read the file.");

interface Watched {
  sessionId: string;
  requestId: string;
  effect?: RequestEffect;
  checkedAt: number;
  /** A read is past its deadline. It holds one of Node's few threads, so no other is started meanwhile. */
  isStuck: boolean;
}

const keyOf = (sessionId: string, requestId: string): string => `${requestId} ${sessionId}`;

/** An adapter that knows no `changes` gives a path and its own diff. */
function fileChangesOf(detail: RequestDetail | null): FileChange[] {
  if (detail?.changes || !detail?.path) return detail?.changes ?? [];
  return [{ path: detail.path, action: detail.diff === null ? "touch" : "edit", diff: detail.diff ?? undefined }];
}

/** A release 0.1 client knows only `detail.diff`, so the computed diff is put there too. */
function withEffect(request: OpenRequest, effect: RequestEffect): OpenRequest {
  if (!request.detail) return { ...request, effect };
  const { changes: _, ...detail } = request.detail;
  const lines = effect.files.flatMap(({ hunks, text }) => hunks?.flatMap(({ lines }) => lines) ?? text ?? []);
  const isCompared = effect.files.some(({ hunks }) => hunks);
  return { ...request, detail: isCompared ? { ...detail, diff: lines.join("\n") } : detail, effect };
}

/**
 * What open requests would do to the files as they are on disk. A request's files are first read when somebody looks at
 * it, and watched from then on. What is read stays in memory.
 */
export class Effects {
  readonly #watched = new Map<string, Watched>();
  readonly #store: SessionStore;
  readonly #adapters: readonly Adapter[];
  readonly #home: string;
  readonly #onChange: ((session: SessionRecord) => void) | undefined;

  constructor(
    store: SessionStore,
    adapters: readonly Adapter[],
    home: string,
    onChange?: (session: SessionRecord) => void,
  ) {
    this.#store = store;
    this.#adapters = adapters;
    this.#home = home;
    this.#onChange = onChange;
  }

  revisionOf(session: SessionRecord, request: PendingRequest): string | undefined {
    return this.#watched.get(keyOf(session.id, request.id))?.effect?.revision;
  }

  /** A session in full, with the effect of each of its requests. */
  async detail(session: SessionRecord): Promise<SessionDetail> {
    const detail = this.#store.detail(session);
    if (session.mirror) return detail;
    const effects = await Promise.all(session.requests.map((request) => this.current(session, request)));
    const requests = detail.requests.map((request, index) => withEffect(request, effects[index] as RequestEffect));
    return { ...detail, requests };
  }

  /** Reads the request's files now. */
  async current(session: SessionRecord, request: PendingRequest): Promise<RequestEffect> {
    const key = keyOf(session.id, request.id);
    const watched = this.#watched.get(key) ?? {
      sessionId: session.id,
      requestId: request.id,
      checkedAt: 0,
      isStuck: false,
    };
    this.#watched.set(key, watched);
    // Keep the effect that the user answered on screen, since the agent is about to change the files.
    if (request.sent !== null && watched.effect) return watched.effect;
    watched.checkedAt = performance.now();

    const { detail, cwd } = this.#store.offerOf?.(session, request).held ?? request;
    const paths = { changes: fileChangesOf(detail), cwd, project: session.cwd, home: this.#home };
    // A report may come from a container or another machine, where the same path is another file.
    const isReport = session.host !== null || request.via === "socket";
    const found = isReport ? await survey({ ...paths, home: "" }, ELSEWHERE) : await this.#surveyInTime(watched, paths);
    const revision = createHash("sha256").update(JSON.stringify(found)).digest("hex").slice(0, 16);
    const before = watched.effect;
    if (before?.revision === revision) return before;

    const applyEdit = this.#adapters.find(({ name }) => name === session.tool)?.applyEdit;
    const files = fileEffects(found.changes, detail?.changes && applyEdit);
    watched.effect = { folder: found.folder, files, revision };
    const latest = this.#store.records.get(session.id);
    if (before && latest) this.#onChange?.(latest);
    return watched.effect;
  }

  /** Reads the watched files again, and forgets the requests that are over. */
  async recheck(): Promise<void> {
    for (const [key, { sessionId, requestId, checkedAt, effect }] of this.#watched) {
      const session = this.#store.records.get(sessionId);
      const request = session?.requests.find(({ id }) => id === requestId);
      if (!session || !request) this.#watched.delete(key);
      else if (effect?.files.length && performance.now() - checkedAt > RECHECK_MS) await this.current(session, request);
    }
  }

  async #surveyInTime(watched: Watched, paths: Paths): Promise<Survey> {
    if (watched.isStuck) return survey(paths, SLOW_DISK);
    const reading = survey(paths, localDisk());
    const found = await Promise.race([reading, pause(READ_DEADLINE_MS, undefined, { ref: false })]);
    if (found) return found;
    watched.isStuck = true;
    reading.then(() => (watched.isStuck = false));
    return survey(paths, SLOW_DISK);
  }
}
