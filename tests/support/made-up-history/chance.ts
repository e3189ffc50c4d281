const PLAIN = "the cart order fails when a retry times out so add test for it and then deploy größe 注文 naïve".split(
  " ",
);

/** The same seed gives the same choices. */
export function chanceFrom(seed: number) {
  let state = (seed * 7919) % 2147483646 || 1;
  function next() {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  }
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  const hex = (length: number) => Array.from({ length }, () => between(0, 15).toString(16)).join("");
  const pool = Array.from({ length: 200_000 }, () => (next() < 0.8 ? PLAIN[between(0, PLAIN.length - 1)] : hex(6)));
  const text = pool.map((word, index) => word + (index % 9 === 8 ? "\n" : " ")).join("");
  return {
    between,
    hex,
    oneIn: (count: number) => next() < 1 / count,
    uuid: () => [8, 4, 4, 4, 12].map(hex).join("-"),
    /** Mostly short, and now and then near `most` characters. */
    text(most: number) {
      const length = Math.ceil(20 + most * next() ** 4);
      const start = between(0, text.length - length);
      return text.slice(start, start + length).trim();
    },
  };
}

type Chance = ReturnType<typeof chanceFrom>;

export interface Billed {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export interface Writer {
  chance: Chance;
  /** Makes up a request, and adds it to the truth. */
  bill(tool: string, writesCache: boolean): Billed;
  save(path: string, rows: object[], tornLine?: string): void;
  now(): string;
}
