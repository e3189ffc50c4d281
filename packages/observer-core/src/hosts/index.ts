import { isDeepStrictEqual } from "node:util";
import { type ControlCall, FleetError, HostsFile, SessionDetail } from "@fleet/protocol";
import { linkOf, type SessionRecord, shiftTimes } from "@fleet/state";
import { type FleetPaths, readUserFile } from "@fleet/system";
import type { Handlers } from "../sockets/control.js";
import type { EventPipeline } from "../store/event-pipeline.js";
import type { Faults } from "../store/faults.js";
import type { Refusal } from "../store/view.js";
import { forget, LINK_CALL_MS, Link, mirrorsOf } from "./link.js";
import { explainUnknownCall } from "./older-fleet.js";
import { withRemotePrompts } from "./remote-prompts.js";
import { withRemoteReadings } from "./remote-readings.js";

const ABOUT_A_SESSION = ["peek", "stop", "mark", "rename", "send", "interrupt", "unqueue", "resume"] as const;

export const outOfReach = (session: SessionRecord): Refusal => ({
  cause: `${linkOf(session)} is out of reach.`,
  remedy: "`fleet host list` says why.",
});

/** The other machines of hosts.json. */
export class Hosts {
  readonly #links = new Map<string, Link>();
  readonly #paths: FleetPaths;
  readonly #pipeline: EventPipeline;
  readonly #faults: Faults;

  constructor(paths: FleetPaths, pipeline: EventPipeline, faults: Faults) {
    this.#paths = paths;
    this.#pipeline = pipeline;
    this.#faults = faults;
    pipeline.store.isLinkUp = (name) => this.#links.get(name)?.connection !== undefined;
  }

  get connected(): string[] {
    return [...this.#links].filter(([, { connection }]) => connection).map(([name]) => name);
  }

  /** Opens and closes links to match the file. */
  reload(): void {
    const { hosts } = readUserFile(this.#paths.hosts, HostsFile);
    for (const [name, link] of this.#links) {
      if (hosts.some((host) => isDeepStrictEqual(host, link.host))) continue;
      link.close();
      this.#links.delete(name);
    }
    for (const host of hosts)
      if (!this.#links.has(host.name)) this.#links.set(host.name, new Link(host, this.#pipeline, this.#faults));
    forget(
      this.#pipeline,
      mirrorsOf(this.#pipeline).filter((record) => !this.#links.has(linkOf(record))),
    );
  }

  close(): void {
    for (const link of this.#links.values()) link.close();
  }

  /** The same calls, except that one about another machine's session goes to that machine's observer. */
  extend(local: Handlers): Handlers {
    const routed = ABOUT_A_SESSION.map((method) => {
      const handle = local[method] as (call: ControlCall, socket: unknown) => unknown;
      const route = (call: ControlCall & { session: string }, socket: unknown): unknown =>
        this.#forwardIfRemote(call) ?? handle(call, socket);
      return [method, route];
    });
    return {
      ...local,
      ...Object.fromEntries(routed),
      ...withRemoteReadings(local, this.#links, this.#pipeline.store),
      ...withRemotePrompts(local, async (record, call) => this.forward(record, call), this.#pipeline.store),
      show: async (call, socket) => {
        const here = await local.show(call, socket);
        if (here.link !== "up") return here;
        const { turns, evidence, requests, prompts, promptRefusal, permissionMode, env } = SessionDetail.parse(
          await this.#forwardIfRemote(call),
        );
        const shift = this.#links.get(here.host?.split("/")[0] ?? "")?.shift ?? 0;
        return {
          ...here,
          ...shiftTimes({ turns, evidence, requests, prompts }, shift),
          promptRefusal,
          permissionMode,
          env,
        };
      },
      away: async (call, socket) => {
        await local.away(call, socket);
        await Promise.allSettled([...this.#links.values()].map((link) => link.tellAway()));
        return null;
      },
    };
  }

  reaches(record: SessionRecord): boolean {
    return this.#links.get(linkOf(record))?.connection !== undefined;
  }

  /** Makes a call to the observer of the session's own machine. */
  forward(record: SessionRecord, { method, ...params }: ControlCall): Promise<unknown> {
    const connection = this.#links.get(linkOf(record))?.connection;
    if (connection)
      return connection
        .call(method, { ...params, session: record.mirror?.id } as never, LINK_CALL_MS)
        .catch(explainUnknownCall);
    const { cause, remedy } = outOfReach(record);
    throw new FleetError(cause, { hint: remedy });
  }

  #forwardIfRemote(call: ControlCall & { session: string }): Promise<unknown> | undefined {
    const record = this.#pipeline.store.records.get(call.session);
    return record?.mirror ? this.forward(record, call) : undefined;
  }
}
