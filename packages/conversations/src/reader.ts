import { setTimeout as pause } from "node:timers/promises";
import type { Conversation, ConversationItem, ConversationQuery, Turn } from "@fleet/protocol";
import { itemsOfTurns } from "./from-turns.js";
import { itemsOf } from "./items.js";
import { PageReader } from "./pages.js";
import type { Transcript } from "./transcript.js";

/** What is known of a session besides its transcript. */
export interface ConversationSubject {
  id: string;
  cwd: string | null;
  isAtWork: boolean;
  turns: readonly Turn[];
  /** Its agent keeps a transcript on this machine, so one that is missing may be about to appear. */
  mayHaveTranscript: boolean;
  /** Its transcript or a subagent's, or a sentence on why there is none. */
  open(subagent: string | undefined): Transcript | string;
}

/** Some agents write a turn's last words after they have told their hooks that it is over. */
const WRITE_LAG_MS = 2000;
const LOOK_MS = 25;
const FROM_JOURNAL =
  "This is what fleet's journal has: the latest turns, with messages cut at 500 characters and no output of calls.";
const UNKNOWN_FORMAT = "Its transcript has nothing that this version of fleet can read.";
const LACKS_ANSWER = "Its transcript doesn't have the last answer, so only its start is shown, from fleet's journal.";

const opening = (text: string): string => text.trim().slice(0, 60);
/** Hooks differ in how much of a turn's text they count as its message. */
const isSameAnswer = (item: ConversationItem | undefined, message: string): boolean =>
  item?.type === "answer" && (item.text.includes(opening(message)) || message.includes(opening(item.text)));

async function* withNewest(
  item: ConversationItem,
  rest: AsyncIterable<ConversationItem>,
): AsyncGenerator<ConversationItem> {
  yield item;
  yield* rest;
}

interface Reading extends Pick<Conversation, "source" | "revision"> {
  pages: PageReader;
  notes: Set<string>;
}

const revisionOf = ({ isAtWork, turns }: ConversationSubject, transcript: Transcript | string): string => {
  const turn = turns.at(-1);
  const journalled = [
    isAtWork,
    turn?.startedAt,
    turn?.endedAt,
    turn?.message?.length,
    turn?.calls.map(({ result }) => result[0]).join(""),
  ];
  return [typeof transcript === "string" ? "" : transcript.revision, ...journalled].join();
};

async function startReading(
  subject: ConversationSubject,
  subagent: string | undefined,
  transcript: Transcript | string,
): Promise<Reading> {
  const turns = subagent ? [] : subject.turns;
  const revision = revisionOf(subject, transcript);
  function fromJournal(...causes: string[]): Reading {
    const notes = new Set(turns.length > 0 ? [...causes, FROM_JOURNAL] : subagent ? causes : []);
    return { source: "journal", revision, notes, pages: new PageReader(itemsOfTurns(turns).values()) };
  }
  const { outcome, message, endedAt } = turns.at(-1) ?? {};
  const pages = new PageReader(
    typeof transcript === "string" ? [].values() : itemsOf(transcript, subject.cwd, subject.isAtWork),
  );
  const newest = await pages.peek();
  const answer =
    outcome === "done" && message && !isSameAnswer(newest, message) ? itemsOfTurns(turns.slice(-1))[0] : undefined;
  const age = Date.now() - (endedAt ?? 0);
  if (answer && age >= 0 && age < WRITE_LAG_MS && subject.mayHaveTranscript) {
    await pause(LOOK_MS);
    return startReading(subject, subagent, subject.open(subagent));
  }
  if (typeof transcript === "string") return fromJournal(transcript);
  const { notes } = transcript;
  if (!newest) return fromJournal(...(notes.size > 0 ? notes : [UNKNOWN_FORMAT]));
  // After a rewind the transcript rightly ends in an earlier answer. One that ends before any answer has lost it.
  const isLost = answer && (newest.type === "call" || newest.type === "prompt") && (newest.at ?? 0) <= (endedAt ?? 0);
  if (!isLost) return { source: "transcript", revision, notes, pages };
  notes.add(LACKS_ANSWER);
  return {
    source: "transcript",
    revision,
    notes,
    pages: new PageReader(withNewest(answer, itemsOf(transcript, subject.cwd, false))),
  };
}

/** Answers queries for conversations. It holds no conversation, only its place in the latest one. */
export class ConversationReader {
  /** With this, paging back through a long transcript reads it once, and not once for each page. */
  #latest: { of: string; reading: Reading } | undefined;

  async read(subject: ConversationSubject, query: ConversationQuery): Promise<Conversation> {
    const { subagent, before, unless } = query;
    const of = `${subject.id} ${subagent}`;
    const goesOn = before !== undefined && this.#latest?.of === of && this.#latest.reading.pages.position === before;
    let reading = goesOn ? this.#latest?.reading : undefined;
    if (!reading) {
      const transcript = subject.open(subagent);
      if (revisionOf(subject, transcript) === unless)
        return { items: [], hasEarlier: true, source: "transcript", notes: [], revision: unless };
      reading = await startReading(subject, subagent, transcript);
    }
    this.#latest = undefined;
    const page = await reading.pages.read(query);
    this.#latest = { of, reading };
    return { ...page, source: reading.source, notes: [...reading.notes], revision: reading.revision };
  }
}
