// What a row shows of an answer. A Markdown parser would be exact, but the hook client runs this and must stay small.

import { oneLine } from "./text.js";

/** Only the two ends of an answer are looked at, so the time doesn't depend on its length. */
const LOOKED_AT = 2000;
const LIST_MARK = /^\s*(?:[-*+]|\d{1,3}[.)])\s+/;
const HEADING = /^\s*(?:#{1,6}\s|\*\*[^*.?!]+\*\*:?\s*$)/;
const TABLE_OR_RULE = /^\s*(?:\||[-*_=]{3,}\s*$)/;
const FENCE = /^\s*(?:```|~~~)/;
const SENTENCE_END = /(?<=[.!?]["')”]?)(?<!\b(?:e\.g|i\.e|vs|etc)\.)\s+|(?<=[。！？؟])/;
/** A question in quotes is one that the answer mentions, and doesn't ask. */
const QUESTION = /[?？؟]\)?$/;
/** Stands for a question mark in code while sentences are told apart. */
const CODE_QUESTION_MARK = "\ue000";
/** A last paragraph this short, such as "Let me know.", may follow the question. */
const SIGN_OFF = /^(let me know|just say|say the word|tell me|thanks)\b.{0,60}$/i;

const withoutMarks = (line: string): string =>
  line
    .replace(LIST_MARK, "")
    .replace(/^\s*(?:#{1,6}|>)\s+/, "")
    .replace(/!?\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(
      /`([^`]+)`|(?<!\w)(\*{1,2}|~~|_)(\S(?:[^*~]*\S)?)\2(?!\w)/g,
      (_, code, __, words) => code?.replaceAll("?", CODE_QUESTION_MARK) ?? words.replaceAll("`", ""),
    )
    .trim();

const sentencesOf = (lines: readonly string[]): string[] => lines.map(withoutMarks).join(" ").split(SENTENCE_END);
const shown = (sentence: string): string => oneLine(sentence.replaceAll(CODE_QUESTION_MARK, "?"));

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

/** The question in an answer's last paragraph, or in the one that leads into its closing list, table or code. */
export function closingQuestion(markdown: string): string | undefined {
  const lines = markdown.slice(-LOOKED_AT).split("\n");
  // The part that is looked at may begin inside a block of code.
  const beginsInCode = lines.filter((line) => FENCE.test(line)).length % 2 === 1;
  const paragraphs = paragraphsOf(beginsInCode ? ["```", ...lines] : lines);
  const lead = paragraphs.findLastIndex(
    ([first]) => first !== undefined && !LIST_MARK.test(first) && !SIGN_OFF.test(first),
  );
  const sentences = paragraphs.slice(Math.max(0, lead)).flatMap(sentencesOf);
  const question = sentences.findLast((sentence) => QUESTION.test(sentence));
  return question && shown(question);
}

/** The first sentence that is no heading, table or code. */
export function firstSentence(markdown: string): string {
  const paragraphs = paragraphsOf(markdown.slice(0, LOOKED_AT).split("\n")).filter(({ length }) => length > 0);
  const prose = paragraphs.find(([first = ""]) => !HEADING.test(first)) ?? paragraphs[0];
  return shown((prose && sentencesOf(prose)[0]) || markdown);
}
