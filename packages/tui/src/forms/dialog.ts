import type { Size } from "../display.js";
import type { Press } from "../keys.js";
import type { Line } from "../text/line.js";

export const CANCEL = Symbol("cancel");

export interface Dialog<T> {
  lines(size: Size): Line[];
  /** Returns undefined while it stays open. */
  onKey(press: Press): T | typeof CANCEL | undefined;
}
