import { isDeepStrictEqual } from "node:util";
import type { Json } from "@fleet/adapters";
import { FleetError } from "@fleet/protocol";
import { parseJson } from "@fleet/protocol/internal";
import { findNodeAtLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";
import { asPlainJson, commaAt, isComment, tokens } from "./json.js";

// jsonc-parser's own `modify` reformats the neighbours of an edit, and corrupts one-line arrays when it removes. Here
// `remove` undoes `append` byte for byte, except for the white space in a container that was empty.

type Container = Record<string | number, unknown>;

const end = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, insert = ""): string =>
  text.slice(0, from) + insert + text.slice(to);

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text);
  return root && findNodeAtLocation(root, path);
}

function failedEdit(): never {
  throw new FleetError("fleet's edit of this file failed its own check, so nothing was written.", {
    hint: "This is a fault in fleet. Please report it.",
  });
}

export function dataOf(text: string): unknown {
  const parsed = parseJson(asPlainJson(text));
  return parsed.ok ? parsed.value : failedEdit();
}

/** Makes the same change to the parsed value, and accepts the new text only if a second parser finds them equal. */
function checked(before: string, after: string, path: JSONPath, change: (container: Container) => unknown): string {
  const expected = dataOf(before);
  change(path.reduce((value, key) => value[key] as Container, expected as Container));
  return isDeepStrictEqual(dataOf(after), expected) ? after : failedEdit();
}

function spaceStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && " \t\r\n".includes(text.charAt(start - 1))) start--;
  return start;
}

const lineStart = (text: string, offset: number): number =>
  Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1;
const marginAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";
const spansLines = (text: string, node: Node): boolean => /[\r\n]/.test(text.slice(node.offset, end(node)));

function styleOf(text: string): { newline: string; indent: string; space: string } {
  return {
    newline: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    indent: /[\r\n]([ \t]+)"/.exec(text)?.[1] ?? "  ",
    space: /":[^ ]/.test(text) && !text.includes('": ') ? "" : " ",
  };
}

/** The value in the file's style: on lines that start with `margin`, or on one line if there is none. */
function format(text: string, value: Json, margin: string | undefined): string {
  const { newline, indent, space } = styleOf(text);
  const lines = JSON.stringify(value, null, indent);
  if (margin !== undefined) return lines.replaceAll("\n", newline + margin);
  return space ? lines.replace(/(,?)\n\s*/g, (_, comma) => comma && ", ") : JSON.stringify(value);
}

/** Adds a last item to the array at `path`, or with `key` a last property to the object there. */
export function append(text: string, path: JSONPath, value: Json, key?: string): string {
  const container = nodeAt(text, path) ?? failedEdit();
  const last = container.children?.at(-1);
  const { newline, indent, space } = styleOf(text);
  const item = (margin?: string): string =>
    (key === undefined ? "" : `${JSON.stringify(key)}:${space}`) + format(text, value, margin);
  const close = end(container) - 1;
  // After any comments, which belong to what is there already.
  const at = spaceStart(text, close);
  const outer = marginAt(text, container.offset);
  let after: string;
  if (last) {
    const trailingComma = commaAt(text, end(last));
    const ownLine = lineStart(text, last.offset) > container.offset || at > (trailingComma ?? end(last) - 1) + 1;
    const margin = lineStart(text, last.offset) > container.offset ? marginAt(text, last.offset) : outer + indent;
    const added = ownLine ? newline + margin + item(margin) : space + item();
    after =
      trailingComma === undefined
        ? splice(splice(text, at, at, added), end(last), end(last), ",")
        : splice(text, at, at, `${added},`);
  } else if (!container.parent || at > container.offset + 1 || spansLines(text, container.parent.parent ?? container)) {
    after = splice(text, at, close, newline + outer + indent + item(outer + indent) + newline + outer);
  } else {
    after = splice(text, at, close, item());
  }
  return checked(text, after, path, (parsed) => {
    parsed[key ?? Number(parsed.length)] = value;
  });
}

const commaAfter = (text: string, node: Node): number => commaAt(text, end(node)) ?? failedEdit();

const endsInLineComment = (text: string): boolean => Array.from(tokens(text)).at(-1)?.token.startsWith("//") ?? false;

/** Removes an item and the white space before it, unless that holds the line break that ends a `//` comment. */
function cut(text: string, item: Node, previousEnd: number): string {
  const start = spaceStart(text, item.offset);
  const endsComment = endsInLineComment(text.slice(previousEnd, start)) && !/^[ \t]*[\r\n]/.test(text.slice(end(item)));
  return splice(text, endsComment ? item.offset : start, end(item));
}

/** Removes the item or property at `path`. Comments around it stay. */
export function remove(text: string, path: JSONPath): string {
  const node = nodeAt(text, path) ?? failedEdit();
  const item = node.parent?.type === "property" ? node.parent : node;
  const container = item.parent ?? failedEdit();
  const siblings = container.children ?? [];
  const [previous, next] = [-1, 1].map((step) => siblings[siblings.indexOf(item) + step]);
  const inside = container.offset + 1;
  const hasComment = (from: number, to: number): boolean =>
    Array.from(tokens(text.slice(from, to))).some(({ token }) => isComment(token));
  const trailingComma = next ? undefined : commaAt(text, end(item));
  let after: string;
  if (trailingComma !== undefined) {
    after = cut(splice(text, trailingComma, trailingComma + 1), item, previous ? end(previous) : inside);
  } else if (previous) {
    const comma = commaAfter(text, previous);
    after = splice(cut(text, item, comma), comma, comma + 1);
  } else if (next) {
    const comma = commaAfter(text, item);
    after = hasComment(end(item), next.offset)
      ? cut(splice(text, comma, comma + 1), item, inside)
      : splice(text, item.offset, next.offset);
  } else if (hasComment(inside, item.offset) || hasComment(end(item), end(container))) {
    after = cut(text, item, inside);
  } else {
    after = splice(text, inside, end(container) - 1);
  }
  const key = path.at(-1) ?? failedEdit();
  return checked(text, after, path.slice(0, -1), (parsed) =>
    Array.isArray(parsed) ? parsed.splice(Number(key), 1) : delete parsed[key],
  );
}

export function replace(text: string, path: JSONPath, value: Json): string {
  const node = nodeAt(text, path) ?? failedEdit();
  const margin = spansLines(text, node) ? marginAt(text, node.offset) : undefined;
  const after = splice(text, node.offset, end(node), format(text, value, margin));
  return checked(text, after, path.slice(0, -1), (parsed) => {
    parsed[path.at(-1) ?? failedEdit()] = value;
  });
}

/** The white space that ends the array or object at `path`, if it is there and has no items. */
export function paddingOf(text: string, path: JSONPath): string | undefined {
  const node = nodeAt(text, path);
  return node?.children?.length === 0 ? text.slice(spaceStart(text, end(node) - 1), end(node) - 1) : undefined;
}

/** Gives an emptied array or object the white space that `paddingOf` found in it. */
export function pad(text: string, path: JSONPath, padding: string): string {
  const container = nodeAt(text, path) ?? failedEdit();
  const close = end(container) - 1;
  const start = spaceStart(text, close);
  const needsLineBreak = endsInLineComment(text.slice(container.offset, start)) && !/[\r\n]/.test(padding);
  return needsLineBreak ? text : checked(text, splice(text, start, close, padding), [], () => {});
}
