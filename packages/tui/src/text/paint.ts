import type { Colour, Line, Span } from "./line.js";

/** `mono` keeps bold, dim and inverse, which NO_COLOR allows. */
export type Palette = "colour" | "mono" | "plain";

// The terminal's own sixteen colours, so that fleet follows the user's theme, light or dark.
const CODES: Record<Colour, number> = { red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };

export function paletteOf(stream: { isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): Palette {
  if (!stream.isTTY || env.TERM === "dumb") return "plain";
  return env.NO_COLOR ? "mono" : "colour";
}

function paintSpan({ text, colour, bold, dim, inverse, italic, underline, struck }: Span, palette: Palette): string {
  let painted = text;
  if (colour && palette === "colour") painted = `\x1b[${CODES[colour]}m${painted}\x1b[39m`;
  if (bold || dim) painted = `\x1b[${bold ? 1 : 2}m${painted}\x1b[22m`;
  if (italic) painted = `\x1b[3m${painted}\x1b[23m`;
  if (underline) painted = `\x1b[4m${painted}\x1b[24m`;
  if (struck) painted = `\x1b[9m${painted}\x1b[29m`;
  return inverse ? `\x1b[7m${painted}\x1b[27m` : painted;
}

export const paint = (line: Line, palette: Palette): string =>
  line.map((part) => (palette === "plain" || part.text === "" ? part.text : paintSpan(part, palette))).join("");
