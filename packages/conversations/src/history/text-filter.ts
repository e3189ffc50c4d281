// A Bloom filter of a text's runs of two and three bytes. It is small enough to keep in memory, and rules out most
// texts that lack the wanted words, so that a search need not read them.

const [SMALLEST_BYTES, LARGEST_BYTES] = [64, 16 * 1024];
const TEXT_BYTES_PER_BYTE = 16;
/** Keeps a run of two apart from each run of three. */
const PAIR = 1 << 24;

const bitOf = (run: number, filter: Uint8Array): number =>
  (Math.imul(run, 0x9e3779b1) >>> 15) & (filter.length * 8 - 1);

function set(filter: Uint8Array, run: number): void {
  const bit = bitOf(run, filter);
  filter[bit >> 3] = (filter[bit >> 3] ?? 0) | (1 << (bit & 7));
}

function has(filter: Uint8Array, run: number): boolean {
  const bit = bitOf(run, filter);
  return ((filter[bit >> 3] ?? 0) & (1 << (bit & 7))) !== 0;
}

export function filterOf(text: Uint8Array): Uint8Array {
  const fitting = 2 ** Math.ceil(Math.log2(text.length / TEXT_BYTES_PER_BYTE));
  const filter = new Uint8Array(Math.max(SMALLEST_BYTES, Math.min(LARGEST_BYTES, fitting)));
  for (let at = 1, run = text[0] ?? 0; at < text.length; at++) {
    run = ((run & 0xffff) << 8) | (text[at] ?? 0);
    set(filter, PAIR | (run & 0xffff));
    if (at > 1) set(filter, run);
  }
  return filter;
}

/** False only if the filter's text doesn't have these bytes. */
export function mayHave(filter: Uint8Array, wanted: Uint8Array): boolean {
  for (let at = 1, run = wanted[0] ?? 0; at < wanted.length; at++) {
    run = ((run & 0xffff) << 8) | (wanted[at] ?? 0);
    if (!has(filter, PAIR | (run & 0xffff)) || (at > 1 && !has(filter, run))) return false;
  }
  return true;
}
