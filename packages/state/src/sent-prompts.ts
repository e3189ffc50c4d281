import type { JournalEntry } from "@fleet/protocol";
import { appended, type SessionRecord } from "./record.js";

const MOST_KEPT = 10;
const OPENING_LENGTH = 40;
/** An agent may rewrite a prompt. Within this time, any that it reports is taken for the one that was sent. */
export const PROMPT_ARRIVES_MS = 10_000;

const compact = (text: string | null): string => text?.replace(/\s/g, "") ?? "";

/** Notes a prompt that fleet is about to send. With `failed`, it was not sent after all. */
export function withSentPrompt(session: SessionRecord, entry: JournalEntry): SessionRecord {
  const { request_id: id, timestamp: at, reason } = entry;
  if (entry.via !== "user" || id === null || reason === "command") return session;
  const others = session.prompts.filter((sent) => sent.id !== id);
  const sent = {
    id,
    at,
    arrivedAt: null,
    opening: compact(entry.prompt).slice(0, OPENING_LENGTH),
    isSteer: reason === "steer",
  };
  return { ...session, prompts: entry.failed ? others : appended(others, sent, MOST_KEPT) };
}

/** Marks the sent prompt that this event reports. Returns whether that was meant to enter a running turn. */
export function noteArrival(session: SessionRecord, { prompt, timestamp: at }: JournalEntry): boolean {
  const awaited = session.prompts.filter((sent) => prompt !== null && sent.arrivedAt === null && at > sent.at - 1000);
  const arrived =
    awaited.findLast(({ opening }) => compact(prompt).includes(opening)) ??
    awaited.findLast((sent) => !sent.isSteer && at - sent.at < PROMPT_ARRIVES_MS);
  if (arrived) session.prompts = session.prompts.map((sent) => (sent === arrived ? { ...sent, arrivedAt: at } : sent));
  return arrived?.isSteer ?? false;
}
