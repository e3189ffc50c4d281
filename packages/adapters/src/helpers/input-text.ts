const INDENT = "  ";

const isNested = (value: unknown): value is object =>
  typeof value === "object" && value !== null && Object.keys(value).length > 0;

/** Formats a value after its label. Each line of a multi-line text gets a bar, so it can't imitate another field. */
function labelled(label: string, value: unknown): string[] {
  if (isNested(value)) return [label, ...outline(value).map((line) => INDENT + line)];
  const words = typeof value === "object" ? "(none)" : value === "" ? "(empty)" : String(value);
  if (!words.includes("\n")) return [`${label} ${words}`];
  return [label, ...words.split("\n").map((line) => `${INDENT}│ ${line}`)];
}

function outline(value: object): string[] {
  return Object.entries(value).flatMap(([key, item]) => {
    if (item === undefined) return [];
    if (!Array.isArray(value)) return labelled(`${key.replaceAll("\n", "↵")}:`, item);
    return isNested(item) ? outline(item).map((line, row) => (row === 0 ? "- " : INDENT) + line) : labelled("-", item);
  });
}

/** A call's input for people: a `name: value` line for each field. Undefined when there is none. */
export function inputAsText(input: unknown): string | undefined {
  if (typeof input === "string") return input;
  return (isNested(input) && outline(input).join("\n")) || undefined;
}

/** Joins the parts that are not empty, one per line. */
export const joinLines = (...parts: (string | false | null | undefined)[]): string | undefined =>
  parts.filter(Boolean).join("\n") || undefined;
