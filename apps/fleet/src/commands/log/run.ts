import { setTimeout as pause } from "node:timers/promises";
import { type SessionReader, withSession } from "@fleet/observer-core/client";
import { ConversationFeed, noConversation, pollDelay } from "@fleet/presentation";
import { type Conversation, type ConversationItem, groupOf, type Session } from "@fleet/protocol";
import { hasEnded } from "@fleet/protocol/internal";
import { sources } from "../../shared/context.js";
import { printNotes } from "../../shared/notes.js";
import { printJson } from "../../shared/output.js";
import { itemPrinter, type LogItem } from "./print.js";

interface LogOptions {
  turns?: number;
  full?: boolean;
  follow?: boolean;
  json?: boolean;
}

const DEEPEST_SUBAGENT = 3;
const PAGE_ITEMS = 1000;
const REWOUND = "The conversation was rewound. It goes on from an earlier turn.";

/** Reads back until the feed has this many turns, and returns their items. */
async function readTurns(
  feed: ConversationFeed,
  turns = Number.POSITIVE_INFINITY,
): Promise<readonly ConversationItem[]> {
  const starts = (): number[] => feed.items.flatMap(({ type }, index) => (type === "prompt" ? index : []));
  await feed.refresh();
  while (feed.hasEarlier && starts().length < turns) await feed.readEarlier(PAGE_ITEMS);
  return feed.items.slice(starts().at(-turns) ?? 0);
}

async function withSubagents(reader: SessionReader, items: readonly ConversationItem[], depth = 0): Promise<LogItem[]> {
  const whole: LogItem[] = [];
  for (const item of items) {
    const subagent = item.type === "call" && depth < DEEPEST_SUBAGENT && item.subagent;
    const own =
      subagent && (await readTurns(new ConversationFeed((query) => reader.conversation({ ...query, subagent }))));
    whole.push(own ? { ...item, items: await withSubagents(reader, own, depth + 1) } : item);
  }
  return whole;
}

/** The items up to the first that may still change. */
function settled(items: readonly ConversationItem[], session: Session): readonly ConversationItem[] {
  const mayGrow = (item: ConversationItem, index: number): boolean =>
    item.type === "call"
      ? item.result === "running"
      : item.type === "answer" && index === items.length - 1 && groupOf(session) === "working";
  const first = items.findIndex(mayGrow);
  return first < 0 ? items : items.slice(0, first);
}

async function printLog(reader: SessionReader, { turns, full = false, follow, json }: LogOptions): Promise<void> {
  let source: Conversation["source"] | undefined;
  const feed = new ConversationFeed(async (query) => {
    const page = await reader.conversation(query);
    source ??= page.source;
    // The journal's items have other ids, so a transcript that is gone for a moment would be printed again.
    return source !== "journal" && page.source === "journal" && query.unless
      ? { ...page, revision: query.unless }
      : page;
  });
  const expanded = async (items: readonly ConversationItem[]): Promise<readonly LogItem[]> =>
    json || full ? withSubagents(reader, items) : items;
  let { session } = reader;
  const wanted = await readTurns(feed, turns);
  if (json && !follow)
    return printJson({ session: session.id, source, notes: feed.notes, items: await expanded(wanted) });
  printNotes(feed.notes.length === 0 && wanted.length === 0 && !follow ? [noConversation(session)] : feed.notes);
  const print = itemPrinter(session, full);
  const passed = new Set(feed.items.slice(0, feed.items.length - wanted.length).map(({ id }) => id));
  let last: ConversationItem | undefined;
  for (;;) {
    const ready = follow ? settled(feed.items, session) : feed.items;
    if (last && !feed.items.some(({ id }) => id === last?.id)) printNotes([REWOUND]);
    for (const item of await expanded(ready.slice(ready.findLastIndex(({ id }) => passed.has(id)) + 1))) {
      passed.add(item.id);
      if (json) printJson(item, 0);
      else print(item);
    }
    last = ready.at(-1);
    if (!follow || hasEnded(session)) return;
    await pause(pollDelay(session, Date.now()));
    session = await reader.refresh();
    await feed.refresh();
  }
}

export const showLog = (selector: string, options: LogOptions): Promise<void> =>
  withSession(sources, selector, (reader) => printLog(reader, options));
