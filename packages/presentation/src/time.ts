const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
] as const;

/** `4m`, or `4m12s` with two units. */
export function duration(milliseconds: number, units: 1 | 2 = 1): string {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const first = UNITS.findIndex(([, size]) => seconds >= size || size === 1);
  const parts = UNITS.slice(first, first + units).map(([unit, size], index) => {
    const within = index === 0 ? seconds : seconds % (UNITS[first]?.[1] ?? 1);
    return `${String(Math.floor(within / size)).padStart(index + 1, "0")}${unit}`;
  });
  return parts.join("");
}

/** Local time as `14:05`, or `14:05:09`. */
export const clockTime = (time: number, withSeconds = false): string =>
  new Date(time).toTimeString().slice(0, withSeconds ? 8 : 5);

/** A time to come as `16:00`, or as `Tue 16:00` if it is not today. */
export function timeAhead(time: number, now: number): string {
  const day = new Date(time).toDateString();
  return day === new Date(now).toDateString() ? clockTime(time) : `${day.slice(0, 3)} ${clockTime(time)}`;
}
