import { hash } from "node:crypto";
import type { HistoryFact, TextFact, UsageFact } from "@fleet/adapters";
import { oneLine } from "@fleet/protocol";
import { TITLE_LENGTH } from "@fleet/protocol/internal";
import {
  DIGEST_VERSION,
  encodeDigest,
  type Head,
  type Origin,
  parseHead,
  REQUEST_LENGTH,
  type Section,
  type SessionSummary,
  sectionOf,
} from "./digest.js";
import { fold } from "./fold.js";
import { filterOf } from "./text-filter.js";

/** 52 bits of a hash, which a number holds exactly. Among a million requests, two meet once in 9,000 histories. */
const keyOf = (tool: string, key: string): number => Number.parseInt(hash("sha1", `${tool} ${key}`).slice(0, 13), 16);

/** A text's line starts with a letter for its type. Line feeds within it are escaped as JSON does. */
export const TEXT_TYPES = { p: "prompt", a: "answer" } as const;

/** Sums up facts, on top of an earlier digest of the same file if there is one. */
export class DigestBuilder {
  readonly head: Head;
  readonly #earlier: Buffer | undefined;
  readonly #keepsText: boolean;
  readonly #sessions: Map<string, number>;
  readonly #requests: number[] = [];
  readonly #texts: Pick<TextFact, "type" | "text">[] = [];
  #last: { key: string; hash: number; at: number } | undefined;

  constructor(origin: Origin, earlier: Buffer | undefined, keepsText: boolean) {
    const empty = {
      offset: 0,
      fingerprint: "",
      memory: {},
      sessions: [],
      models: [],
      isDamaged: false,
      isKnown: false,
    };
    this.head = { ...empty, ...parseHead(earlier && sectionOf(earlier, "head")), version: DIGEST_VERSION, origin };
    this.#earlier = earlier;
    this.#keepsText = keepsText;
    this.#sessions = new Map(this.head.sessions.map(({ session }, index) => [session, index]));
  }

  add(fact: HistoryFact): void {
    this.head.isKnown = true;
    if (!this.#sessions.has(fact.session))
      this.#sessions.set(fact.session, this.head.sessions.push({ session: fact.session, updatedAt: 0 }) - 1);
    const index = this.#sessions.get(fact.session) ?? 0;
    const summary = this.head.sessions[index] as SessionSummary;
    if (fact.type === "session") {
      // Most lines repeat what is known, and comparing is far cheaper than storing.
      for (const name in fact) {
        const value = fact[name as keyof typeof fact];
        if (value && name !== "type" && value !== summary[name as keyof SessionSummary])
          Reflect.set(summary, name, value);
      }
      return;
    }
    summary.updatedAt = Math.max(summary.updatedAt, fact.at);
    if (fact.type === "limits") summary.limits = { at: fact.at, windows: fact.windows };
    else if (fact.type === "usage") this.#addRequest(fact, index);
    else this.#addText(fact, summary);
  }

  encode(): Buffer {
    const earlier = (section: Section): Buffer =>
      (this.#earlier && sectionOf(this.#earlier, section)) ?? Buffer.alloc(0);
    const lines = (line: (said: Pick<TextFact, "type" | "text">) => string): Buffer[] =>
      this.#texts.map((said) => Buffer.from(`${line(said)}\n`));
    const folded = Buffer.concat([earlier("folded"), ...lines(({ text }) => fold(text))]);
    return encodeDigest(this.head, {
      requests: [earlier("requests"), new Uint8Array(new Float64Array(this.#requests).buffer)],
      filter: [filterOf(folded)],
      folded: [folded],
      texts: [earlier("texts"), ...lines(({ type, text }) => type[0] + JSON.stringify(text))],
    });
  }

  #addRequest(
    { key, at, model, input, cacheRead, cacheWrite, cacheWrite1h = 0, output, requests = 1 }: UsageFact,
    session: number,
  ): void {
    if (input + cacheRead + cacheWrite + output === 0) return;
    const { models, origin } = this.head;
    const modelAt = models.includes(model) ? models.indexOf(model) : models.push(model) - 1;
    // The rows of one response follow each other. It is dated by the first, and a later one has the finished count.
    const last = this.#last?.key === key && output >= (this.#requests.at(-2) ?? 0) ? this.#last : undefined;
    if (last) this.#requests.length -= REQUEST_LENGTH;
    this.#last = last ?? { key, hash: keyOf(origin.tool, key), at };
    this.#requests.push(
      this.#last.hash,
      this.#last.at,
      session,
      modelAt,
      input,
      cacheRead,
      cacheWrite,
      cacheWrite1h,
      output,
      requests,
    );
  }

  #addText({ type, text, continues, session }: TextFact, summary: SessionSummary): void {
    if (type === "prompt") summary.firstPrompt ||= oneLine(text.slice(0, 1000), TITLE_LENGTH);
    this.head.speaker ??= session;
    if (!this.#keepsText) return;
    const last = this.#texts.at(-1);
    if (continues && last?.type === type) last.text += text;
    else this.#texts.push({ type, text });
  }
}
