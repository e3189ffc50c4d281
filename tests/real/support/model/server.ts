import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Answer, Api, Reply } from "./api.js";
import { chatCompletions } from "./chat-completions.js";
import { generateContent } from "./generate-content.js";
import { messages } from "./messages.js";
import { responses } from "./responses.js";
import { type Hold, type Step, say } from "./steps.js";

const APIS: Api<unknown>[] = [messages, responses, chatCompletions, generateContent];

interface ModelRequest {
  path: string;
  /** By `performance.now()`. */
  at: number;
  headers: IncomingHttpHeaders;
  model: string | undefined;
  /** The prompt of the script that answered. A side request, such as one for a title, has none. */
  prompt?: string;
  body: unknown;
}

interface Script {
  prompt: string;
  steps: Step[];
  /** What is left of a step that takes more than one answer. */
  replies: Reply[];
}

/** An agent's own instructions may hold any single word, so such a prompt has to stand alone in a line or a tag. */
const holdsPrompt = (text: string, prompt: string) =>
  /^[a-z]+$/i.test(prompt) ? text.split(/[\n<>]/).some((part) => part.trim() === prompt) : text.includes(prompt);

export type Model = Awaited<ReturnType<typeof startModel>>;

/** A model on loopback that answers each prompt with the steps scripted for it. */
export async function startModel() {
  const scripts: Script[] = [];
  const requests: ModelRequest[] = [];
  const headers: Record<string, string> = {};

  function script(prompt: string, steps: Step[]) {
    scripts.unshift({ prompt, steps: steps.map((step) => (step.kind === "fail" ? { ...step } : step)), replies: [] });
    for (const step of steps) if (step.kind === "subagent") script(step.prompt, step.steps);
  }

  // Agents wrap prompts and add messages of their own, so the newest text that holds a scripted prompt decides.
  function scriptFor(texts: string[]): Script {
    for (const text of texts.toReversed()) {
      const found = scripts.find(({ prompt }) => holdsPrompt(text, prompt));
      if (found) return found;
    }
    return { prompt: "", steps: [], replies: [] };
  }

  const server = createServer(async (request, response) => {
    const [path] = (request.url ?? "").split("?");
    const body = (await json(request).catch(() => undefined)) as { model?: string } | undefined;
    const seen: ModelRequest = {
      path,
      at: performance.now(),
      headers: request.headers,
      model: body?.model ?? /\/models\/(.+):/.exec(path)?.[1],
      body,
    };
    requests.push(seen);
    response.setHeaders(new Map(Object.entries(headers)));
    if (path.endsWith("/v1/models") && request.headers["user-agent"]?.includes("grok")) return listModels(response);
    const api = APIS.find((candidate) => path.endsWith(candidate.path));
    if (!api || !body) return void response.writeHead(404).end();
    const sideReply = api.sideReply(body);
    if (sideReply) return finish(api.open(response, body), sideReply);
    const current = scriptFor(api.prompts(body));
    seen.prompt = current.prompt;
    await play(current, api, body, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** Sent with every answer from now on, as an account's rate limits are. */
    headers,
    /** A script plays once. Sessions that run at the same time need different prompts. */
    script,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Grok uses only a model that its endpoint lists. */
function listModels(response: ServerResponse) {
  const data = ["mock-model", "profile-model"].map((id) => ({ id, object: "model" }));
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ object: "list", data }));
}

async function play({ steps, replies }: Script, api: Api<unknown>, body: unknown, response: ServerResponse) {
  const waiting = api.keepWaiting?.(body);
  if (waiting) replies.unshift(waiting);
  let answer: Answer | undefined;
  while (replies.length === 0) {
    const step = steps.shift() ?? say("Done.");
    if (step.kind === "fail") {
      if (--step.times > 0) steps.unshift(step);
      if (answer) return void response.destroy();
      // Without a wait named, the agents back off for minutes before they give up.
      response.writeHead(step.status, { "content-type": "application/json", "retry-after": "0" });
      return void response.end(
        JSON.stringify(api.error(step.status, step.message ?? `Scripted failure ${step.status}`)),
      );
    }
    if (step.kind === "hold") {
      answer ??= api.open(response, body);
      await keepOpen(step, answer, response);
      if (step.state === "aborted") return;
    } else {
      replies.push(...(step.kind === "call" ? [step] : api.replies(step, body)));
    }
  }
  finish(answer ?? api.open(response, body), replies.shift() as Reply);
}

async function keepOpen(hold: Hold, answer: Answer, response: ServerResponse) {
  if (hold.text) answer.write(`${hold.text}\n\n`);
  hold.state = "holding";
  hold.state = await Promise.race([
    hold.released.then(() => "released" as const),
    once(response, "close").then(() => "aborted" as const),
  ]);
}

function finish(answer: Answer, reply: Reply) {
  if (typeof reply !== "string") return answer.end(reply);
  answer.write(reply);
  answer.end();
}
