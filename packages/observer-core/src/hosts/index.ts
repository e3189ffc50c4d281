import { isDeepStrictEqual } from "node:util";
import type { FleetPaths } from "@fleet/hook-client";
import { readUserFile } from "@fleet/hook-client/internal";
import { type ControlCall, HostsFile, SessionDetail } from "@fleet/protocol";
import { checkMode } from "@fleet/protocol/internal";
import { HOOK, refused } from "../answers/refusals.js";
import type { Faults } from "../faults.js";
import type { Ledger } from "../ledger.js";
import type { Handlers } from "../sockets/control.js";
import { linkOf } from "../state/mirror.js";
import { forget, Link, mirrorsOf, shifted } from "./link.js";

/** Longer than the slowest call, a reply, may take. */
const CALL_DEADLINE_MS = 20_000;
const ABOUT_A_SESSION = ["answer", "send", "peek", "stop", "mark"] as const;

/** The other machines of hosts.json. */
export class Hosts {
  readonly #links = new Map<string, Link>();
  readonly #paths: FleetPaths;
  readonly #ledger: Ledger;
  readonly #faults: Faults;

  constructor(paths: FleetPaths, ledger: Ledger, faults: Faults) {
    this.#paths = paths;
    this.#ledger = ledger;
    this.#faults = faults;
    ledger.board.isLinkUp = (name) => this.#links.get(name)?.connection !== undefined;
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
      if (!this.#links.has(host.name)) this.#links.set(host.name, new Link(host, this.#ledger, this.#faults));
    forget(
      this.#ledger,
      mirrorsOf(this.#ledger).filter((record) => !this.#links.has(linkOf(record))),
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
        this.#forward(call) ?? handle(call, socket);
      return [method, route];
    });
    return {
      ...local,
      ...Object.fromEntries(routed),
      show: async (call, socket) => {
        const here = await local.show(call, socket);
        if (here.link !== "up") return here;
        const { turns, evidence, requests, permissionMode, env } = SessionDetail.parse(await this.#forward(call));
        const shift = this.#links.get(here.host?.split("/")[0] ?? "")?.shift ?? 0;
        return { ...here, ...shifted({ turns, evidence, requests }, shift), permissionMode, env };
      },
      away: async (call, socket) => {
        await local.away(call, socket);
        await Promise.allSettled([...this.#links.values()].map((link) => link.tellAway()));
        return null;
      },
    };
  }

  /** Undefined for a session of this machine. */
  #forward(call: ControlCall & { session: string }): Promise<unknown> | undefined {
    const { method, ...params } = call;
    const record = this.#ledger.board.records.get(params.session);
    if (!record?.mirror) return undefined;
    const connection = this.#links.get(linkOf(record))?.connection;
    if (!connection) throw refused(HOOK.linkDown(linkOf(record)));
    if (call.method === "answer" && call.answer.type === "allow")
      checkMode(call.answer.mode, record.mirror.requests.find(({ id }) => id === call.request)?.modes);
    return connection.call(method, { ...params, session: record.mirror.id } as never, CALL_DEADLINE_MS);
  }
}
