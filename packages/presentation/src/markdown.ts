import { printable } from "@fleet/protocol";
import { decodeXML } from "entities/decode";
import { Lexer, type MarkedToken } from "marked";

/** marked's tokens. Screens draw them themselves, so no text of an agent's ever becomes HTML or an escape sequence. */
export type MarkdownToken = MarkedToken;

/** The parser's time grows with the square of a paragraph's length on some input. Real answers are far below these. */
const LONGEST = { text: 200_000, marksInParagraph: 600, nesting: /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){20}|^[ \t]{200}/m };

const isTooHard = (text: string): boolean =>
  text.length > LONGEST.text ||
  LONGEST.nesting.test(text) ||
  text
    .split(/^```[\s\S]*?^```|\n\s*\n|\n(?=\s*(?:[|*-]|\d+\.) )/m)
    .some((part) => part.replace(/[^*_~[<`]/g, "").length > LONGEST.marksInParagraph);

/** Text that would take too long to parse is given as one block of code. */
export function parseMarkdown(markdown: string): MarkdownToken[] {
  const text = printable(markdown);
  return isTooHard(text)
    ? [{ type: "code", raw: text, text }]
    : childrenOf({ tokens: new Lexer({ gfm: true, breaks: true }).lex(text) });
}

/** marked leaves entities such as `&lt;` for a browser to read. */
const decoded = (token: MarkdownToken): MarkdownToken =>
  token.type === "text" && token.text.includes("&") ? { ...token, text: printable(decodeXML(token.text)) } : token;

/** Without the definitions of links, whose addresses are shown where they are used. marked types children loosely. */
export const childrenOf = ({ tokens = [] }: { tokens?: readonly object[] }): MarkdownToken[] =>
  (tokens as MarkdownToken[]).filter(({ type }) => type !== "def").map(decoded);

/** The address of a link that may be followed, with a foreign domain in the form that can't imitate another. */
export function webAddress(href: string): string | undefined {
  const url = /^https?:\/\//i.test(href) && URL.canParse(href) ? new URL(href) : undefined;
  // `https://bank.example@evil.example` reads as the first name and goes to the second.
  return url && !url.username && !url.password ? url.href : undefined;
}
