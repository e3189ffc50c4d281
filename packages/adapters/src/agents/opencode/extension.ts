import { join } from "node:path";
import type { ExtensionSetup } from "../../extension.js";
import type { Place } from "../../place.js";

export const folder = ({ home, env }: Place): string => join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode");

// OpenCode's events tell neither whose subagent a session is nor how a turn ended, so the plugin keeps track of both.
const source = `
export const Fleet = async ({ client, directory }) => {
  const parents = new Map();
  const turns = new Map();
  const requests = new Map();
  const titles = new Map();
  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id);
  const about = (id) => ({ session_id: rootOf(id), subagent: parents.has(id) ? id : undefined, cwd: directory, title: titles.get(id) });
  const turnOf = (id) => turns.get(id) ?? turns.set(id, { calls: new Map() }).get(id);

  function noteSession({ info }) {
    if (info.parentID) parents.set(info.id, info.parentID);
    else titles.set(info.id, info.title);
  }
  function endTurn({ sessionID }) {
    const turn = turns.get(sessionID);
    if (!turns.delete(sessionID)) return;
    report("session.idle", { ...about(sessionID), finish: turn.finish, error: turn.error, reply: turn.reply });
  }
  function closeRequest(name, { requestID, reply }) {
    const request = requests.get(requestID);
    if (requests.delete(requestID)) report(name, { ...request, rejected: reply === "reject" });
  }

  const bus = {
    "session.created": noteSession,
    "session.updated": noteSession,
    "session.idle": endTurn,
    "session.error"({ sessionID, error: { name, data } }) {
      const turn = turns.get(sessionID);
      if (turn) turn.error = { name, status: data?.statusCode, message: data?.message };
    },
    "message.part.updated"({ part }) {
      const turn = turns.get(part.sessionID);
      if (!turn) return;
      if (part.type === "step-start") turn.finish = turn.error = undefined;
      if (part.type === "step-finish") turn.finish = part.reason;
      if (part.type === "text" && part.time?.end) turn.reply = part.text;
      const { callID, tool, state } = part;
      if (["completed", "error"].includes(state?.status) && turn.calls.delete(callID)) {
        const failed = state.status === "error" || Boolean(state.metadata?.exit);
        report("tool.execute.after", { ...about(part.sessionID), callID, tool, failed });
      }
    },
    "permission.asked"({ id, sessionID, permission, patterns, always, metadata, tool }) {
      requests.set(id, { ...about(sessionID), callID: tool?.callID, tool: permission, args: { patterns, ...metadata } });
      // A permission lacks its call's folder and arguments.
      const call = turns.get(sessionID)?.calls.get(tool?.callID);
      ask("permission.asked", { ...requests.get(id), id, call, always }, ({ response }) => {
        if (!requests.has(id) || !["once", "always", "reject"].includes(response)) return;
        const path = { id: sessionID, permissionID: id };
        return client.postSessionIdPermissionsPermissionId({ path, body: { response } });
      });
    },
    "permission.replied": (properties) => closeRequest("permission.replied", properties),
    "question.asked"({ id, sessionID, questions, tool }) {
      requests.set(id, { ...about(sessionID), callID: tool?.callID, tool: "question", args: { questions } });
      report("question.asked", { ...requests.get(id), id });
    },
    "question.replied": (properties) => closeRequest("question.replied", properties),
    "question.rejected": (properties) => closeRequest("question.replied", properties),
  };

  // OpenCode expects a promise of each.
  const hook = (handler) => async (...values) => quietly(handler)(...values);
  return {
    event: hook(({ event }) => bus[event.type]?.(event.properties)),
    "chat.message": hook(({ sessionID, model }, { message, parts }) => {
      const othersWork = [...turns.keys()].some((id) => rootOf(id) !== sessionID);
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\\n");
      const joins = turns.has(sessionID);
      turnOf(sessionID);
      report("chat.message", { ...about(sessionID), model: (model ?? message.model)?.modelID, prompt, othersWork, joins });
    }),
    "tool.execute.before": hook(({ sessionID, callID, tool }, { args }) => {
      turnOf(sessionID).calls.set(callID, { tool, args });
      report("tool.execute.before", { ...about(sessionID), callID, tool, args });
    }),
    // It also runs when settings change, so it ends turns and leaves the session's end to the process.
    dispose: hook(() => [...turns.keys()].forEach((sessionID) => endTurn({ sessionID }))),
  };
};
`;

export const hooks: ExtensionSetup = {
  file: (place) => join(folder(place), "plugins", "fleet.js"),
  events: [
    { name: "chat.message", role: "turn" },
    { name: "tool.execute.before" },
    { name: "tool.execute.after" },
    { name: "permission.asked", role: "request" },
    { name: "permission.replied" },
    { name: "question.asked", role: "turn" },
    { name: "question.replied" },
    { name: "session.idle", role: "turn" },
  ],
  source,
};
