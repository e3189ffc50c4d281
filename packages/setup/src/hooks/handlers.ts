import { join } from "node:path";
import { hookCommand } from "@fleet/hook-client/internal";
import { FleetError } from "@fleet/protocol";
import { isSamePath, lineAt, MEND_THE_LINE, parseStrictly } from "@fleet/system";
import { findNodeAtLocation, type JSONPath, type Node } from "jsonc-parser";
import { nodeAt } from "../settings/edits.js";
import type { SettingsFile } from "../settings/file.js";
import { repeatedKey } from "../settings/json.js";
import type { SettingsAgent } from "./site.js";

/** What it takes to tell fleet's handlers from the user's. */
export interface HandlerContext {
  agent: SettingsAgent;
  script: string;
  /** The user's home folder. */
  home: string;
}

/** `stale`: fleet's, but for another hook script or event. `old`: claude-code-fleet's. */
export type HandlerKind = "current" | "stale" | "old";

export interface Handler {
  kind: HandlerKind;
  event: string;
  command: string;
  /** `KEY, EVENT, index`, and within a group also `hooks, handlerIndex`. */
  path: JSONPath;
  /** How many handlers share its group, and how many of them come after it. */
  others: number;
  later: number;
}

const OLD_FOLDER = ".config/claude-code-fleet";
const COMMAND_START = /^\[ -x '((?:[^']|'\\''|'')*\/hooks\/hook)' \] /;
const OLD_COMMAND = /^node (["']?)(.+)\/hooks\/hook-client\.js\1(?: --tool [a-z]+)?$/s;

/** Whole commands only: one that merely mentions fleet, or runs it among other things, is the user's. */
export function kindOf(
  command: string,
  event: string,
  { agent, script, home }: HandlerContext,
): HandlerKind | undefined {
  if (command === hookCommand(script, agent.name, event)) return "current";
  const named = COMMAND_START.exec(command)?.[1]?.replace(/'\\''|''/g, (quotes) => (quotes === "''" ? "" : "'"));
  if (named) {
    const namedEvent = / (\w+); [^;]*$/.exec(command)?.[1] ?? "";
    if (command !== hookCommand(named, agent.name, namedEvent)) return undefined;
    return namedEvent === event && isSamePath(named, script) ? "current" : "stale";
  }
  const folder = OLD_COMMAND.exec(command)?.[2];
  if (folder === undefined) return undefined;
  const isHere = folder === join(home, OLD_FOLDER) || `${folder}/hooks/hook` === script;
  return isHere || (folder.endsWith(`/${OLD_FOLDER}`) && !/[\s;&|]/.test(folder)) ? "old" : undefined;
}

export const eventsKey = ({ hooks }: SettingsAgent): string => hooks.key ?? "hooks";

const entriesOf = (object: Node | undefined): [string, Node][] =>
  (object?.children ?? []).flatMap(({ children: [key, value] = [] }) => (key && value ? [[key.value, value]] : []));

/** Throws unless the file is missing, empty, or JSON in which hooks have an unambiguous place. */
export function checkHookFile({ path, text = "" }: SettingsFile, agent: SettingsAgent): void {
  const setup = agent.hooks;
  const key = eventsKey(agent);
  const root = parseStrictly(path, text, { comments: setup.comments ?? false });
  if (!root) return;
  const fault = (offset: number, what: string): FleetError =>
    new FleetError(`${path}:${lineAt(text, offset)} ${what}.`, { hint: MEND_THE_LINE });
  if (root.type !== "object") throw fault(root.offset, "must hold a JSON object");
  const repeated = repeatedKey(text, key);
  if (repeated) throw fault(repeated.offset, `repeats the key ${JSON.stringify(repeated.key)}`);
  const hooks = findNodeAtLocation(root, [key]);
  if (hooks && hooks.type !== "object") throw fault(hooks.offset, `has a "${key}" that is not an object`);
  for (const [event, { type, offset }] of entriesOf(hooks)) {
    // Other keys may be notes or switches that the agent allows here.
    const isEvent = type === "object" || setup.events.some(({ name }) => name === event);
    if (isEvent && type !== "array") throw fault(offset, `has a ${JSON.stringify(event)} that is not an array`);
  }
}

/** fleet's handlers and claude-code-fleet's, in the order of the file. */
export function findHandlers(text: string, owner: HandlerContext): Handler[] {
  const key = eventsKey(owner.agent);
  const found: Handler[] = [];
  const look = (node: Node, event: string, path: JSONPath, others = 0, later = 0): void => {
    for (const [, { value: command }] of node.type === "object" ? entriesOf(node) : []) {
      const kind = typeof command === "string" && kindOf(command, event, owner);
      if (kind) return void found.push({ kind, event, command, path, others, later });
    }
  };
  for (const [event, list] of entriesOf(nodeAt(text, [key]))) {
    for (const [index, item] of (list.type === "array" ? (list.children ?? []) : []).entries()) {
      const group = findNodeAtLocation(item, ["hooks"]);
      if (group?.type !== "array") look(item, event, [key, event, index]);
      else {
        group.children?.forEach((handler, at, { length }) => {
          look(handler, event, [key, event, index, "hooks", at], length - 1, length - 1 - at);
        });
      }
    }
  }
  return found;
}
