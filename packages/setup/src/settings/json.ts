import { createScanner, visit } from "jsonc-parser";

export const isComment = (token: string): boolean => token.startsWith("/");

/** Every piece of the text, white space and comments included. */
export function* tokens(text: string, from = 0): Generator<{ token: string; offset: number }> {
  const scanner = createScanner(text);
  scanner.setPosition(from);
  for (let offset = from; offset < text.length; offset = scanner.getPosition()) {
    scanner.scan();
    yield { token: text.slice(offset, scanner.getPosition()), offset };
  }
}

export const withoutComments = (text: string): string =>
  Array.from(tokens(text), ({ token }) => (isComment(token) ? " " : token)).join("");

/** The offset of the comma that follows `from`, with only white space and comments between. */
export function commaAt(text: string, from: number): number | undefined {
  for (const { token, offset } of tokens(text, from))
    if (token.trim() && !isComment(token)) return token === "," ? offset : undefined;
}

/** Plain JSON: without comments, and without a comma before a closing bracket. */
export const asPlainJson = (text: string): string =>
  Array.from(tokens(withoutComments(text)), ({ token }) => token)
    .filter((token) => token.trim())
    .filter((token, index, all) => token !== "," || !["]", "}"].includes(all[index + 1] ?? ""))
    .join(" ");

/** The first key that an object has twice, at or under the top-level key `under`. */
export function repeatedKey(text: string, under: string): { key: string; offset: number } | undefined {
  const open: Set<string>[] = [];
  let found: { key: string; offset: number } | undefined;
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset, _length, _line, _column, path) {
      if (open.at(-1)?.has(key) && (path()[0] ?? key) === under) found ??= { key, offset };
      open.at(-1)?.add(key);
    },
  });
  return found;
}
