import { REQUEST, REQUEST_LENGTH } from "../history/digest.js";

/** One digest's requests. */
export interface Table<Session> {
  numbers: Float64Array;
  /** Undefined for a session whose requests are left out. */
  sessions: (Session | undefined)[];
  /** For each request, 1 if it is the copy that counts. */
  isCounted: Uint8Array;
}

const sizeAt = (numbers: Float64Array, row: number): number =>
  (numbers[row + REQUEST.input] ?? 0) +
  (numbers[row + REQUEST.cacheRead] ?? 0) +
  (numbers[row + REQUEST.cacheWrite] ?? 0) +
  (numbers[row + REQUEST.output] ?? 0);

const isBetter = (numbers: Float64Array, row: number, other: Float64Array, otherRow: number): boolean =>
  (sizeAt(numbers, row) - sizeAt(other, otherRow) ||
    (other[otherRow + REQUEST.at] ?? 0) - (numbers[row + REQUEST.at] ?? 0)) > 0;

/** Marks the largest copy of each request, which may be in any file. Of equal ones it takes the earliest. */
export function markCounted(tables: readonly Table<unknown>[]): void {
  // The keys are hashes already, so they can index plain arrays. A Map takes several times as long.
  const count = tables.reduce((sum, { isCounted }) => sum + isCounted.length, 0);
  const slots = 2 ** Math.ceil(Math.log2(2 * count + 1));
  const tableIn = new Int32Array(slots).fill(-1);
  const rowIn = new Uint32Array(slots);

  tables.forEach(({ numbers, sessions, isCounted }, index) => {
    for (let row = 0; row < numbers.length; row += REQUEST_LENGTH) {
      if (!sessions[numbers[row + REQUEST.session] ?? 0]) continue;
      const key = numbers[row + REQUEST.key] ?? 0;
      for (let slot = key & (slots - 1); ; slot = (slot + 1) & (slots - 1)) {
        const otherIndex = tableIn[slot] ?? -1;
        const other = otherIndex < 0 ? undefined : tables[otherIndex];
        if (other) {
          const otherRow = rowIn[slot] ?? 0;
          if (other.numbers[otherRow + REQUEST.key] !== key) continue;
          if (!isBetter(numbers, row, other.numbers, otherRow)) break;
          other.isCounted[otherRow / REQUEST_LENGTH] = 0;
        }
        tableIn[slot] = index;
        rowIn[slot] = row;
        isCounted[row / REQUEST_LENGTH] = 1;
        break;
      }
    }
  });
}
