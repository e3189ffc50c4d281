import { wellFormed } from "@fleet/protocol/internal";
import { type Line, paint, paletteOf } from "@fleet/tui/internal/text";

export function printLines(lines: readonly Line[]): void {
  const palette = paletteOf(process.stdout);
  process.stdout.write(lines.map((line) => `${paint(line, palette).trimEnd()}\n`).join(""));
}

/** JSON escapes only C0 control characters. A terminal also acts on C1 ones and direction marks, so escape those. */
export function printJson(value: unknown, indent = 2): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  process.stdout.write(
    `${JSON.stringify(value, wellFormed, indent).replace(/[\x7f-\x9f\p{Bidi_Control}]/gu, escaped)}\n`,
  );
}
