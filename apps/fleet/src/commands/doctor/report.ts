import type { Finding } from "@fleet/setup";
import { bold, dim, type Line, span } from "@fleet/tui/internal/text";

const HEADINGS: Record<Finding["section"], string> = {
  agents: "Agents",
  adapters: "Added adapters",
  delivery: "Delivery",
  files: "Files",
};
const MARKS: Record<Finding["level"], Line[number]> = {
  ok: span("✓", { colour: "green" }),
  unused: dim("-"),
  note: span("!", { colour: "yellow", bold: true }),
  fault: span("✗", { colour: "red", bold: true }),
};

/** Breaks between words only, and never within a `command`, so that paths and commands can be copied whole. */
function wrap(text: string, width: number): string[] {
  return text.split("\n").flatMap((paragraph) => {
    const lines: string[] = [];
    for (const word of paragraph.match(/(?:`[^`]*`|\S)+/g) ?? []) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length > 0 && longer.length <= width) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

const withCommands = (text: string): Line =>
  text.split(/(`[^`]*`)/).map((part) => span(part, part.startsWith("`") ? { colour: "cyan" } : {}));

function verdict(findings: Finding[]): Line {
  const { length } = findings.filter(({ level }) => level === "fault");
  if (length === 0) return [span("No faults.", { colour: "green", bold: true })];
  const count = span(length === 1 ? "1 fault." : `${length} faults.`, { colour: "red", bold: true });
  return [count, span(` Mend ${length === 1 ? "it" : "them"}, then run `), ...withCommands("`fleet doctor` again.")];
}

export function doctorReport(findings: Finding[], home: string, width: number): Line[] {
  const nameWidth = Math.max(...findings.map(({ name }) => name.length)) + 2;
  const indent = span(" ".repeat(4 + nameWidth));
  const room = width - indent.text.length;
  // A shell expands `~` only outside quotes.
  const shorten = (text: string): string => text.replaceAll(`'${home}/`, "~/'").replaceAll(`${home}/`, "~/");

  function linesOf({ section, name, level, text, remedy }: Finding, index: number): Line[] {
    const previous = findings[index - 1];
    const heading = previous?.section === section ? [] : [...(previous ? [[]] : []), [bold(HEADINGS[section])]];
    const label = [
      span("  "),
      MARKS[level],
      span(` ${(previous?.name === name ? "" : name).padEnd(nameWidth)}`, { dim: level === "unused" }),
    ];
    const style = { dim: level === "ok" || level === "unused" };
    const said = wrap(shorten(text), room).map((line, at) => [...(at === 0 ? label : [indent]), span(line, style)]);
    const advice = wrap(shorten(remedy ?? ""), room - 2).map((line, at) => [
      indent,
      span(at === 0 ? "→ " : "  "),
      ...withCommands(line),
    ]);
    return [...heading, ...said, ...advice];
  }

  return [...findings.flatMap(linesOf), [], verdict(findings)];
}
