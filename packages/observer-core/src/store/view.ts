import { basename } from "node:path";
import type { AlwaysRule, AnswerForm, Mode, Session, SessionDetail, SessionRequest, Turn } from "@fleet/protocol";
import { type PendingRequest, type SessionRecord, titleOf, toToolCall } from "@fleet/state";
import { locate } from "@fleet/terminals";

/** How a request can be answered now. It is no part of the record, since it lasts only as long as a connection does. */
export interface Offer {
  forms: AnswerForm[];
  by: SessionRequest["by"];
  modes?: Mode[];
  always?: AlwaysRule;
  refusal?: Refusal;
  /** The offer is based on an earlier look. An answer is tried even if it refuses, since the transport looks again. */
  mayBeStale?: boolean;
  /** The request as its hook sent it, which no later event can change. */
  held?: Pick<PendingRequest, "kind" | "summary" | "detail" | "cwd">;
  /** The revision of the request's effect, if one has been computed. */
  revision?: string;
}

/** Why fleet won't do something, and what would make it work. Each is a whole sentence. */
export interface Refusal {
  cause: string;
  remedy: string;
}

export type OfferOf = (session: SessionRecord, request: PendingRequest) => Offer;

export const NO_OFFER: Offer = { forms: [], by: null };

function toRequest(request: PendingRequest, { forms, by, modes, always, held, revision }: Offer): SessionRequest {
  const { id, since, sent } = request;
  const { kind, summary } = held ?? request;
  const optional = { ...(modes?.length && { modes }), ...(always && { always }), ...(revision && { revision }) };
  return { id, kind, summary, answerable: forms.length > 0, forms, by, sent, since, ...optional };
}

function activityOf(session: SessionRecord): string | null {
  if (session.state === "waiting") return session.requests[0]?.summary ?? null;
  if (session.state === "failed") return session.error;
  if (session.reason === "found") return "running; its state and session are unknown until it reports";
  return session.state === "active" ? (session.running.at(-1)?.summary ?? null) : null;
}

/** An agent keeps one login in each of its folders, and a profile may bring a key of its own. */
export function accountOf({ tool, profile, env }: SessionRecord): string {
  const folder = Object.entries(env).find(([name]) => /_(DIR|HOME)$/.test(name))?.[1];
  const name = profile ?? basename(folder ?? "").replace(/^\./, "");
  return name && name !== tool ? `${tool} (${name})` : tool;
}

export function toSession(session: SessionRecord, name: string, offerOf: OfferOf = () => NO_OFFER): Session {
  return {
    id: session.id,
    sessionId: session.sessionId,
    tool: session.tool,
    name,
    title: titleOf(session) ?? undefined,
    formerNames: session.formerNames,
    state: session.state,
    reason: session.reason,
    since: session.since,
    seen: session.seen,
    cwd: session.cwd,
    branch: session.branch,
    model: session.model,
    profile: session.profile,
    pid: session.process?.pid ?? null,
    host: session.host,
    link: null,
    terminal: session.terminal ?? locate(session.env),
    prompt: session.prompt,
    activity: activityOf(session),
    lastMessage: session.lastMessage,
    question: session.unanswered ?? ((session.lastMessage && session.question) || undefined),
    changes: session.changes ?? undefined,
    requests: session.requests.map((request) => toRequest(request, offerOf(session, request))),
    turnStartedAt: session.turns.at(-1)?.startedAt ?? null,
    updatedAt: session.updatedAt,
    subagents: session.subagents.length,
    background: session.background.length > 0 ? session.background : undefined,
    parent: session.parent ?? undefined,
    // An agent that this one starts inherits the variable.
    launchId: session.parent ? undefined : session.env.FLEET_LAUNCH_ID,
    ended: session.end ? true : undefined,
    unreported: !session.hooked && !session.end && session.process ? true : undefined,
    usage: session.usage ?? undefined,
    limits: session.limits ? { ...session.limits, account: accountOf(session) } : undefined,
    muted: session.muted,
  };
}

export function toMirrorView({ id, host }: SessionRecord, mirror: Session, name: string, isUp: boolean): Session {
  const requests = mirror.requests.map((request) =>
    isUp ? request : { ...request, answerable: false, forms: [], by: null },
  );
  return { ...mirror, id, host, name, requests, link: isUp ? "up" : "down" };
}

/** Its turns, with the running calls in the last. */
export function turnsOf(record: SessionRecord): Turn[] {
  const running = record.running.map(toToolCall);
  return record.turns.map((turn) =>
    turn === record.turns.at(-1)
      ? { ...turn, calls: [...turn.calls, ...running], callCount: turn.callCount + running.length }
      : turn,
  );
}

export function toDetail(record: SessionRecord, session: Session, offerOf: OfferOf = () => NO_OFFER): SessionDetail {
  const requests = record.requests.map((request) => {
    const offer = offerOf(record, request);
    const refusal = offer.refusal ? `${offer.refusal.cause} ${offer.refusal.remedy}` : null;
    return { ...toRequest(request, offer), detail: (offer.held ?? request).detail, refusal };
  });
  return {
    ...session,
    requests,
    prompts: record.prompts.map(({ id, at, arrivedAt }) => ({ id, at, arrivedAt })),
    permissionMode: record.permissionMode,
    env: record.env,
    turns: turnsOf(record),
    evidence: record.evidence,
  };
}

export const declined = (refusal: Refusal): Offer => ({ ...NO_OFFER, refusal });
