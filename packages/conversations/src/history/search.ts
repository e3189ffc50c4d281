import { oneLine, type PastSession } from "@fleet/protocol";
import { TITLE_LENGTH } from "@fleet/protocol/internal";
import type { Catalogue } from "./catalogue.js";
import type { Sections } from "./digest.js";
import { TEXT_TYPES } from "./digest-builder.js";
import { fold, passageOf } from "./fold.js";
import { isListed, type KeptSession, titleOf } from "./sessions.js";
import { mayHave } from "./text-filter.js";

const LINE_FEED = 10;

export interface HistoryQuery {
  text?: string;
  tool?: string;
  /** Unix milliseconds. */
  since?: number;
  limit?: number;
}

type Digests = Pick<Catalogue, "store" | "filters">;
type Match = Pick<PastSession, "match" | "matchIn" | "matchWords">;

/** The line of `texts` that is as far from the end as the line of `folded` with this byte. */
function lineAt(folded: Buffer, at: number, texts: Buffer): string {
  let end = texts.length - 1;
  for (
    let feed = folded.indexOf(LINE_FEED, at);
    feed >= 0 && feed < folded.length - 1;
    feed = folded.indexOf(LINE_FEED, feed + 1)
  )
    end = texts.lastIndexOf(LINE_FEED, end - 1);
  return texts.toString("utf8", texts.lastIndexOf(LINE_FEED, end - 1) + 1, end);
}

function matchInDigest(sections: Sections, wanted: string, bytes: Buffer): Match | undefined {
  const folded = sections("folded");
  if (!folded?.includes(bytes)) return undefined;
  const texts = sections("texts");
  if (!texts) return undefined;
  const line = lineAt(folded, folded.lastIndexOf(bytes), texts);
  const passage = passageOf(JSON.parse(line.slice(1)), wanted);
  return passage && { ...passage, matchIn: TEXT_TYPES[line[0] as keyof typeof TEXT_TYPES] };
}

/** A passage of the conversation says more than the title, which is shown anyway. */
function matchIn({ store, filters }: Digests, session: KeptSession, wanted: string, bytes: Buffer): Match | undefined {
  for (const name of session.spokenIn.toReversed()) {
    const filter = filters.get(name);
    const match =
      filter && mayHave(filter, bytes) && store.read(name, (sections) => matchInDigest(sections, wanted, bytes));
    if (match) return match;
  }
  const passage = passageOf(session.givenTitle ?? "", wanted) ?? passageOf(session.title ?? "", wanted);
  return passage && { ...passage, matchIn: "title" };
}

/** Newest first. */
export function searchSessions(
  digests: Digests,
  sessions: Iterable<KeptSession>,
  { text = "", tool, since = 0, limit = Number.POSITIVE_INFINITY }: HistoryQuery,
  projectAt: (cwd: string) => string,
): PastSession[] {
  const wanted = fold(text).trim();
  const bytes = Buffer.from(wanted);
  const candidates = [...sessions].filter(
    (each) => isListed(each) && each.tool === (tool ?? each.tool) && each.updatedAt >= since,
  );
  const found: PastSession[] = [];
  for (const session of candidates.sort((a, b) => b.updatedAt - a.updatedAt)) {
    if (found.length >= limit) break;
    const match = wanted ? matchIn(digests, session, wanted, bytes) : { match: null };
    if (!match) continue;
    const { id, session: sessionId, cwd = null, branch = null, updatedAt } = session;
    const title = oneLine(titleOf(session) ?? "", TITLE_LENGTH);
    found.push({
      id,
      sessionId,
      tool: session.tool,
      title,
      cwd,
      project: cwd && projectAt(cwd),
      branch,
      updatedAt,
      ...match,
    });
  }
  return found;
}
