import leven from "leven";

/** The name of which a word may be a slip. */
export function closestOf(names: readonly string[], word: string): string | undefined {
  const [closest = ""] = names.toSorted((a, b) => leven(a, word) - leven(b, word));
  return leven(closest, word) <= Math.min(2, word.length / 2) ? closest : undefined;
}
