import { ConversationReader } from "@fleet/conversations";
import { Changes, Conversation, FleetError, Session, SessionDetail } from "@fleet/protocol";
import { shiftTimes } from "@fleet/state";
import type { Connection } from "../client/connection.js";
import { isUnknownCall } from "../client/first-release.js";
import type { Handlers } from "../sockets/control.js";
import type { SessionStore } from "../store/session-store.js";
import { LINK_CALL_MS, type Link } from "./link.js";
import { explainUnknownCall, OLDER_FLEET } from "./older-fleet.js";

type Readers = Pick<Handlers, "find" | "conversation" | "changes">;

/**
 * The same calls, except that one about a linked machine's session is answered there. Such an id starts with the
 * link's name, so this also reaches a session that has ended and is no longer mirrored.
 */
export function withRemoteReadings(local: Handlers, links: ReadonlyMap<string, Link>, store: SessionStore): Readers {
  function routeOf(id: string): { link: Link; connection: Connection; session: string } | undefined {
    const [, name = "", session = ""] = /^([^/:]+)\/(.+)$/s.exec(id) ?? [];
    const link = store.records.get(id)?.mirror === null ? undefined : links.get(name);
    if (link && !link.connection)
      throw new FleetError(`${name} is out of reach.`, { hint: "`fleet host list` says why." });
    return link?.connection && { link, connection: link.connection, session };
  }

  return {
    async find(call, socket) {
      try {
        return await local.find(call, socket);
      } catch (error) {
        const route = error instanceof FleetError && error.exitCode === 3 && routeOf(call.selector);
        if (!route) throw error;
        const found = Session.parse(
          await route.connection
            .call("find", { selector: route.session })
            .catch((cause: unknown) => Promise.reject(isUnknownCall(cause) ? error : cause)),
        );
        const { name } = route.link.host;
        return {
          ...shiftTimes(found, route.link.shift),
          id: `${name}/${found.id}`,
          name: `${name}/${found.name}`,
          host: name,
          link: "up",
        };
      }
    },
    async conversation(call, socket) {
      const route = routeOf(call.session);
      if (!route) return local.conversation(call, socket);
      const { connection, session, link } = route;
      const { method: _, ...query } = call;
      try {
        return shiftTimes(
          Conversation.parse(await connection.call("conversation", { ...query, session }, LINK_CALL_MS)),
          link.shift,
        );
      } catch (error) {
        if (!isUnknownCall(error)) throw error;
        const { turns, cwd } = shiftTimes(SessionDetail.parse(await connection.call("show", { session })), link.shift);
        const subject = {
          id: call.session,
          cwd,
          turns,
          isAtWork: false,
          mayHaveTranscript: false,
          open: () => OLDER_FLEET,
        };
        return new ConversationReader().read(subject, query);
      }
    },
    async changes(call, socket) {
      const route = routeOf(call.session);
      if (!route) return local.changes(call, socket);
      return route.connection
        .call("changes", { session: route.session, patches: call.patches }, LINK_CALL_MS)
        .then(Changes.parse, explainUnknownCall);
    },
  };
}
