import { type Api, type Content, newId, openEventStream, TITLE, textsOf } from "./api.js";

interface Body {
  model: string;
  tools?: { name: string }[];
  messages: { role: string; content: Content }[];
}

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  429: "rate_limit_error",
};

// Plan mode tells the model which file the plan belongs in.
function planFile(body: Body) {
  const path = JSON.stringify(body).match(/\/[^\s"`]*\/plans\/[\w-]+\.md/)?.[0];
  if (!path) throw new Error("A plan needs plan mode");
  return path;
}

/** Anthropic's Messages API, as Claude Code uses it. */
export const messages: Api<Body> = {
  path: "/messages",
  sideReply: ({ tools }) => (tools?.length ? undefined : JSON.stringify({ title: TITLE })),
  prompts: (body) =>
    body.messages.filter(({ role }) => role !== "assistant").flatMap(({ content }) => textsOf(content)),
  error: (status, message) => ({ type: "error", error: { type: ERROR_TYPES[status] ?? "api_error", message } }),

  replies(move, body) {
    switch (move.kind) {
      case "say":
        return [move.text];
      case "shell":
        return [{ name: "Bash", input: { command: move.command, description: "Run a command" } }];
      case "edit":
        return [{ name: "Write", input: { file_path: move.path, content: move.content } }];
      case "ask": {
        const options = move.options.map((label) => ({ label, description: `Choose ${label}` }));
        const questions = [{ question: move.question, header: "Choice", multiSelect: false, options }];
        return [{ name: "AskUserQuestion", input: { questions } }];
      }
      case "plan":
        return [
          { name: "Write", input: { file_path: planFile(body), content: move.text } },
          { name: "ExitPlanMode", input: {} },
        ];
      case "subagent":
        return [
          { name: "Agent", input: { description: "Helper", prompt: move.prompt, subagent_type: "general-purpose" } },
        ];
    }
  },

  open(response, { model }) {
    const send = openEventStream(response);
    const usage = { input_tokens: 100, cache_read_input_tokens: 4000, output_tokens: 1 };
    send("message_start", {
      message: { id: newId("msg"), type: "message", role: "assistant", model, content: [], stop_reason: null, usage },
    });
    let hasText = false;
    return {
      write(text) {
        if (!hasText) send("content_block_start", { index: 0, content_block: { type: "text", text: "" } });
        hasText = true;
        send("content_block_delta", { index: 0, delta: { type: "text_delta", text } });
      },
      end(call) {
        if (hasText) send("content_block_stop", { index: 0 });
        if (call) {
          const index = hasText ? 1 : 0;
          const block = { type: "tool_use", id: newId("toolu"), name: call.name, input: {} };
          const delta = { type: "input_json_delta", partial_json: JSON.stringify(call.input) };
          send("content_block_start", { index, content_block: block });
          send("content_block_delta", { index, delta });
          send("content_block_stop", { index });
        }
        send("message_delta", { delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 10 } });
        send("message_stop");
        response.end();
      },
    };
  },
};
