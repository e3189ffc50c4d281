/** A value with every time in it moved. Times are the numbers named `at`, `since` or `…At`, and 0 means never. */
export function shiftTimes<T>(value: T, shift: number): T {
  const moved = (key: string, item: unknown): unknown =>
    typeof item === "number" && item > 0 && /^(at|since)$|At$/.test(key) ? item + shift : item;
  return shift === 0 ? value : JSON.parse(JSON.stringify(value), moved);
}
