/** A text in the form in which searches compare it: without case, variants of one letter, or runs of space. */
export const fold = (text: string): string =>
  // By way of capitals, so that ß meets SS. The dot is what lowering İ leaves.
  text
    .normalize("NFKC")
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/ς/g, "σ")
    .replace(/i\u0307/g, "i")
    .replace(/\s{2,}|[^\S ]/g, " ");

const MOST_GUESSES = 6;

/** How much of a text makes up the first `length` characters of its folded form. */
function unfoldedLength(text: string, length: number): number {
  let [low, high, guess] = [0, text.length, length];
  // Folding changes few lengths, so correcting a guess mostly ends sooner than halving would.
  for (let tries = 0; low < high; tries++) {
    const end = tries < MOST_GUESSES && guess >= low && guess < high ? guess : (low + high) >> 1;
    const lacking = length - fold(text.slice(0, end)).length;
    if (lacking > 0) low = end + 1;
    else high = end;
    guess = end + (lacking || -1);
  }
  // A letter keeps its accents.
  return low + (/^\p{M}*/u.exec(text.slice(low))?.[0].length ?? 0);
}

const [BEFORE, AFTER] = [30, 120];

/** The words as the text has them, and a line of what stands around them. `wanted` is folded. */
export function passageOf(text: string, wanted: string): { match: string; matchWords: string } | undefined {
  const at = fold(text).indexOf(wanted);
  if (at < 0) return undefined;
  const [start, end] = [unfoldedLength(text, at), unfoldedLength(text, at + wanted.length)];
  const before = [...text.slice(Math.max(0, start - 4 * BEFORE), start).replace(/\s+/g, " ")];
  const after = [...text.slice(end, end + 4 * AFTER).replace(/\s+/g, " ")];
  const lead =
    before.length > BEFORE
      ? `…${before
          .slice(-BEFORE)
          .join("")
          .replace(/^\S{0,15} /, "")}`
      : before.join("");
  const rest = after.length > AFTER ? `${after.slice(0, AFTER).join("")}…` : after.join("");
  const words = text.slice(start, end).replace(/\s+/g, " ");
  return { match: (lead + words + rest).trim(), matchWords: words.trim() };
}
