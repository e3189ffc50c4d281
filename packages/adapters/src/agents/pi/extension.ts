import { join } from "node:path";
import type { ExtensionSetup } from "../../extension.js";
import type { Place } from "../../place.js";

export const folder = ({ home, env }: Place): string =>
  env.PI_CODING_AGENT_DIR?.replace(/^~(?=\/|$)/, () => home) || join(home, ".pi", "agent");

// Fields are picked by name: Pi's events also hold the system prompt and the tools' output.
const source = `
const textOf = (content) =>
  typeof content === "string" ? content : content?.flatMap((part) => (part.type === "text" ? part.text : [])).join("\\n");

export default quietly((pi) => {
  let prompt;
  let reply;
  const on = (name, handler) => pi.on(name, quietly(handler));
  const reportIn = (ctx, name, fields) => {
    const sessions = ctx.sessionManager;
    const session = { session_id: sessions.getSessionId(), file: sessions.getSessionFile?.(), name: sessions.getSessionName?.() };
    report(name, { ...session, cwd: ctx.cwd, model: ctx.model?.id, mode: ctx.mode, ...fields });
  };
  const forward = (name, pick) => on(name, (event, ctx) => reportIn(ctx, name, pick(event, ctx)));

  on("before_agent_start", (event) => (prompt = event.prompt));
  on("agent_end", ({ messages }) => (reply = messages.findLast(({ role }) => role === "assistant")));
  forward("session_start", ({ reason }) => ({ reason }));
  forward("agent_start", () => {
    const fields = { prompt };
    prompt = reply = undefined;
    return fields;
  });
  forward("tool_execution_start", ({ toolCallId, toolName, args }) => ({ toolCallId, toolName, args }));
  forward("tool_execution_end", ({ toolCallId, toolName, isError }) => ({ toolCallId, toolName, isError }));
  forward("ui_prompt_start", ({ kind, title }, ctx) => ({ kind, title, idle: ctx.isIdle() }));
  forward("ui_prompt_end", ({ kind, title }) => ({ kind, title }));
  forward("agent_settled", ({ aborted }) => ({
    aborted,
    stopReason: reply?.stopReason,
    error: reply?.errorMessage,
    reply: textOf(reply?.content),
  }));
  forward("session_shutdown", ({ reason }) => ({ reason }));

  // A run's first message is its prompt. Any later one of the user's has entered the running turn.
  let messages = 0;
  on("agent_start", () => (messages = 0));
  on("message_start", ({ message: { role, content } }, ctx) => {
    const isLater = ["user", "assistant"].includes(role) && messages++ > 0;
    if (isLater && role === "user") reportIn(ctx, "message_start", { prompt: textOf(content) });
  });

  let link;
  on("session_start", (_event, ctx) => {
    if (ctx.mode !== "tui") return;
    // Without deliverAs, a session that has just become busy shows an error and drops the text.
    const orders = {
      prompt: async ({ text }) => void (await pi.sendUserMessage(text, { deliverAs: "followUp" })),
      steer: async ({ text }) => void (await pi.sendUserMessage(text, { deliverAs: "steer" })),
      interrupt: () => void ctx.abort(),
    };
    link = takeOrders({ session: () => ctx.sessionManager.getSessionId(), orders });
  });
  on("session_shutdown", () => link?.stop());
});
`;

export const hooks: ExtensionSetup = {
  file: (place) => join(folder(place), "extensions", "fleet.js"),
  events: [
    { name: "session_start", role: "turn" },
    { name: "agent_start", role: "turn" },
    { name: "message_start" },
    { name: "tool_execution_start" },
    { name: "tool_execution_end" },
    { name: "ui_prompt_start", role: "turn" },
    { name: "ui_prompt_end" },
    { name: "agent_settled", role: "turn" },
    { name: "session_shutdown", role: "turn" },
  ],
  source,
};
