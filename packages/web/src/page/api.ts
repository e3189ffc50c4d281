import type {
  Answer,
  Changes,
  Conversation,
  ConversationQuery,
  PastSession,
  PromptReceipt,
  PromptTiming,
  QueuedPrompt,
  Session,
  SessionDetail,
} from "@fleet/protocol";
import { deviceToken } from "./token.js";

/** A little over the server's own deadline for acting. */
const DEADLINE_MS = 35_000;

const START_DEADLINE_MS = 90_000;

export interface Started {
  id: string;
  message: string;
}

export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

async function call(
  method: string,
  path: string,
  body?: object,
  signal = AbortSignal.timeout(DEADLINE_MS),
): Promise<Response> {
  const headers = { Authorization: `Bearer ${deviceToken()}`, ...(body && { "Content-Type": "application/json" }) };
  const response = await fetch(`api/${path}`, { method, headers, body: body && JSON.stringify(body), signal });
  if (response.ok) return response;
  const { error, hint }: { error?: string; hint?: string } = await response.json().catch(() => ({}));
  throw new Refusal(
    [error ?? `The server answered ${response.status}.`, hint].filter(Boolean).join(" "),
    response.status,
  );
}

const sessionPath = (id: string): string => `sessions/${encodeURIComponent(id)}`;

export const api = {
  refuses: (token: string): Promise<boolean> =>
    fetch("api/tasks", {
      headers: { Authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(DEADLINE_MS),
    }).then(
      ({ status }) => status === 401,
      () => false,
    ),
  stream: (signal: AbortSignal) => call("GET", "stream", undefined, signal),
  show: async (session: string): Promise<SessionDetail> => (await call("GET", sessionPath(session))).json(),
  async conversation(session: string, query: ConversationQuery): Promise<Conversation> {
    const given = Object.entries(query).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
    return (await call("GET", `${sessionPath(session)}/conversation?${new URLSearchParams(given)}`)).json();
  },
  changes: async (session: string, paths: string[] = []): Promise<Changes> =>
    (
      await call("GET", `${sessionPath(session)}/changes?${new URLSearchParams(paths.map((path) => ["path", path]))}`)
    ).json(),
  history: async (text: string, signal: AbortSignal): Promise<PastSession[]> =>
    (await call("GET", `history?${new URLSearchParams({ text })}`, undefined, signal)).json(),
  pastSession: async (id: string): Promise<Session> => (await call("GET", `history/${encodeURIComponent(id)}`)).json(),
  answer: (session: string, request: string, answer: Answer) =>
    call("POST", `${sessionPath(session)}/requests/${encodeURIComponent(request)}`, answer),
  prompt: async (session: string, text: string, when: PromptTiming, isCommand: boolean): Promise<PromptReceipt> =>
    (await call("POST", `${sessionPath(session)}/prompts`, { text, when, isCommand })).json(),
  interrupt: async (session: string): Promise<{ note: string | null }> =>
    (await call("POST", `${sessionPath(session)}/interrupt`)).json(),
  queue: async (session: string): Promise<QueuedPrompt[]> =>
    (await call("GET", `${sessionPath(session)}/queue`)).json(),
  unqueue: (session: string, prompt: string) =>
    call("DELETE", `${sessionPath(session)}/queue/${encodeURIComponent(prompt)}`),
  resume: (session: string) => call("POST", `${sessionPath(session)}/queue/resume`),
  mayStart: async (): Promise<boolean> => (await (await call("GET", "tasks")).json()).enabled,
  taskChoices: async (): Promise<{ agents: string[]; folders: string[] }> =>
    (await call("GET", "tasks/choices")).json(),
  startTask: async (task: { agent: string; cwd: string; prompt: string }): Promise<Started> =>
    (await call("POST", "tasks", task, AbortSignal.timeout(START_DEADLINE_MS))).json(),
  resumeSession: async (session: string): Promise<Started> =>
    (await call("POST", `${sessionPath(session)}/resume`, undefined, AbortSignal.timeout(START_DEADLINE_MS))).json(),
  markSeen: (session: string) => call("POST", `${sessionPath(session)}/seen`),
  setAway: (on: boolean) => call("PUT", "away", { on }),
};

export const whyUnread = (error: unknown): string =>
  error instanceof Refusal ? error.message : "fleet didn't respond.";
