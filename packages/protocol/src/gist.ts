// What a row shows of an answer. A Markdown parser would be exact, but the hook client runs this and must stay small.

import { oneLine } from "./text.js";

/** Only the two ends of an answer are looked at, so the time doesn't depend on its length. */
const LOOKED_AT = 2000;
const LIST_MARK = /^\s*(?:[-*+]|\d{1,3}[.)])\s+/;
const HEADING = /^\s*(?:#{1,6}\s|\*\*[^*.?!]+\*\*:?\s*$)/;
const TABLE_OR_RULE = /^\s*(?:\||[-*_=]{3,}\s*$)/;
const FENCE = /^\s*(?:```|~~~)/;
const SENTENCE_END = /(?<=[.!?]["')”]?)(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？؟])/;
const QUESTION = /[?？؟]["')”]?$/;

const withoutMarks = (line: string): string =>
  line
    .replace(LIST_MARK, "")
    .replace(/^\s*(?:#{1,6}|>)\s+/, "")
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(
      /`([^`]+)`|(?<!\w)(\*{1,2}|~~)(\S(?:[^*~]*\S)?)\2/g,
      (_, code, __, words) => code ?? words.replaceAll("`", ""),
    )
    .trim();

const sentencesOf = (lines: readonly string[]): string[] => lines.map(withoutMarks).join(" ").split(SENTENCE_END);

/** Groups lines into paragraphs. A list item is one of its own, and code and tables leave an empty one. */
function paragraphsOf(lines: readonly string[]): string[][] {
  const paragraphs: string[][] = [];
  let [isInCode, isOpen] = [false, false];
  for (const line of lines) {
    if (FENCE.test(line)) isInCode = !isInCode;
    const isProse = !isInCode && !FENCE.test(line) && !TABLE_OR_RULE.test(line) && line.trim() !== "";
    if (isProse && isOpen && !LIST_MARK.test(line) && !HEADING.test(line)) paragraphs.at(-1)?.push(line);
    else if (line.trim() !== "") paragraphs.push(isProse ? [line] : []);
    isOpen = isProse && !HEADING.test(line);
  }
  return paragraphs;
}

/** The question in an answer's last paragraph, or in the one that leads into its closing list of choices. */
export function closingQuestion(markdown: string): string | undefined {
  const lines = markdown.slice(-LOOKED_AT).split("\n");
  const paragraphs = paragraphsOf(lines.slice(lines.findLastIndex((line) => FENCE.test(line)) + 1));
  const lead = paragraphs.findLastIndex(([first = ""]) => !LIST_MARK.test(first));
  const sentences = paragraphs.slice(Math.max(0, lead)).flatMap(sentencesOf);
  const question = sentences.findLast((sentence) => QUESTION.test(sentence));
  return question && oneLine(question);
}

/** The first sentence that is no heading, table or code. */
export function firstSentence(markdown: string): string {
  const paragraphs = paragraphsOf(markdown.slice(0, LOOKED_AT).split("\n")).filter(({ length }) => length > 0);
  const prose = paragraphs.find(([first = ""]) => !HEADING.test(first)) ?? paragraphs[0];
  return oneLine((prose && sentencesOf(prose)[0]) || markdown);
}
