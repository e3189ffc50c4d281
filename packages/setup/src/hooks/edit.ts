import { isDeepStrictEqual } from "node:util";
import type { HookEvent, Json } from "@fleet/adapters";
import { hookCommand } from "@fleet/hook-client/internal";
import type { HookOrigin } from "@fleet/protocol/internal";
import type { JSONPath } from "jsonc-parser";
import * as z from "zod";
import { append, dataOf, nodeAt, pad, paddingOf, remove, replace } from "../settings/edits.js";
import { withoutComments } from "../settings/json.js";
import { accepts } from "./detect.js";
import { eventsKey, findHandlers, type Handler, type HandlerContext } from "./handlers.js";

const Group = z.object({ hooks: z.tuple([z.json()]) });
const VACANT = { hooks: [] };

/** For a file that install has no record of. */
export const UNKNOWN_ORIGIN: HookOrigin = { created: false, blank: null, empty: {} };

const isBlank = (text: string): boolean => withoutComments(text).trim() === "";
const itemsAt = (text: string, path: JSONPath): number => nodeAt(text, path)?.children?.length ?? 0;
export const keyOf = (path: JSONPath): string => path.map((step) => `/${step}`).join("");

function entryFor({ agent, script }: HandlerContext, event: HookEvent): { item: Json; handler: Json } {
  const item = agent.hooks.entry(hookCommand(script, agent.name, event.name), event);
  return { item, handler: Group.safeParse(item).data?.hooks[0] ?? item };
}

/** Takes away the containers that have just been emptied, unless the file had them before fleet. */
export function tidy(text: string, path: JSONPath, origin: HookOrigin): string {
  if (itemsAt(text, path) > 0) return text;
  const padding = origin.empty[keyOf(path)];
  if (padding !== undefined) return pad(text, path, padding);
  return path.length === 0 ? text : tidy(remove(text, path), path.slice(0, -1), origin);
}

function drop(text: string, { path, event, others }: Handler, { agent }: HandlerContext, origin: HookOrigin): string {
  const list = [eventsKey(agent), event];
  const isLast = path[2] === itemsAt(text, list) - 1;
  // Codex trusts hooks by position, so an emptied group stays as a placeholder if other groups follow it.
  if (others > 0 || (agent.hooks.positional && path.length > 3 && !isLast)) return remove(text, path);
  return tidy(remove(text, path.slice(0, 3)), list, origin);
}

// From the end, so that no removal moves a handler that is still to go.
const dropAll = (text: string, handlers: Handler[], owner: HandlerContext, origin: HookOrigin): string =>
  handlers.reduceRight((rest, handler) => drop(rest, handler, owner, origin), text);

/** The index of a group that `drop` left to hold a place. */
function vacancy(text: string, list: JSONPath): number {
  const groups = nodeAt(text, list)?.children?.slice(0, -1) ?? [];
  return groups.findIndex(({ offset, length }) => {
    const source = text.slice(offset, offset + length);
    return source.includes("[]") && isDeepStrictEqual(dataOf(source), VACANT);
  });
}

function add(text: string, event: HookEvent, owner: HandlerContext): string {
  const { item, handler } = entryFor(owner, event);
  const key = eventsKey(owner.agent);
  const list = [key, event.name];
  if (!nodeAt(text, [key])) return append(text, [], { [event.name]: [item] }, key);
  if (!nodeAt(text, list)) return append(text, [key], [item], event.name);
  const vacant = owner.agent.hooks.positional ? vacancy(text, list) : -1;
  return vacant < 0 ? append(text, list, item) : append(text, [...list, vacant, "hooks"], handler);
}

function renew(text: string, { path, others }: Handler, event: HookEvent, owner: HandlerContext): string {
  const { item, handler } = entryFor(owner, event);
  return others > 0 ? replace(text, path, handler) : replace(text, path.slice(0, 3), item);
}

/** Records what the file lacks or has empty, since that can't be seen any more once hooks are added. */
function originOf(text: string | undefined, owner: HandlerContext, known: HookOrigin): HookOrigin {
  if (text === undefined) return { ...UNKNOWN_ORIGIN, created: true };
  if (isBlank(text)) return { ...UNKNOWN_ORIGIN, blank: text.slice(text.trimEnd().length) };
  const origin = findHandlers(text, owner).length > 0 ? structuredClone(known) : structuredClone(UNKNOWN_ORIGIN);
  const key = eventsKey(owner.agent);
  for (const path of [[], [key], ...owner.agent.hooks.events.map(({ name }) => [key, name])]) {
    const padding = paddingOf(text, path);
    if (padding !== undefined) origin.empty[keyOf(path)] = padding;
  }
  return origin;
}

function startingText(blank: string, { agent }: HandlerContext): string {
  const newline = blank.includes("\r\n") ? "\r\n" : "\n";
  const comments = blank.trimEnd();
  const base = JSON.stringify(agent.hooks.base ?? {}, null, 2).replaceAll("\n", newline);
  return (comments && comments + newline) + base + newline;
}

export interface Edit {
  /** Undefined where there should be no file. */
  text: string | undefined;
  /** The handlers that were taken out with nothing in their place. */
  dropped: Handler[];
}

/** The file with one handler of fleet's for each event that `version` accepts. Those in place stay as they are. */
export function withHooks(
  before: string | undefined,
  owner: HandlerContext,
  version: string | null,
  known: HookOrigin,
): Edit & { text: string; origin: HookOrigin } {
  const origin = originOf(before, owner, known);
  let text = before === undefined || isBlank(before) ? startingText(before ?? "", owner) : before;
  const found = findHandlers(text, owner);
  const kept = new Set<Handler>();
  for (const event of owner.agent.hooks.events) {
    const here = found.filter((handler) => handler.event === event.name);
    const handler = here.find(({ kind }) => kind === "current") ?? here[0];
    // If the agent's version is unknown this time, keep the hooks that are already installed.
    if (!accepts(version, event) && !(version === null && handler)) continue;
    if (handler) kept.add(handler);
    if (!handler) text = add(text, event, owner);
    else if (handler.kind !== "current") text = renew(text, handler, event, owner);
  }
  const dropped = found.filter((handler) => !kept.has(handler));
  return { text: dropAll(text, dropped, owner, origin), dropped, origin };
}

/** The file without the handlers that `isMeant` picks. Once all are gone it is as it was before install. */
export function withoutHooks(
  before: string | undefined,
  owner: HandlerContext,
  origin: HookOrigin,
  isMeant: (handler: Handler) => boolean = () => true,
): Edit {
  const dropped = findHandlers(before ?? "", owner).filter(isMeant);
  if (before === undefined || dropped.length === 0) return { text: before, dropped };
  return {
    text: asBeforeInstall(dropAll(before, dropped, owner, origin), owner.agent.hooks.base ?? {}, origin),
    dropped,
  };
}

/** A file that holds nothing but `base` any more goes back to what it was: blank, or not there. */
export function asBeforeInstall(text: string, base: Json, origin: HookOrigin): string | undefined {
  if (!isDeepStrictEqual(dataOf(text), base)) return text;
  const offset = nodeAt(text, [])?.offset ?? 0;
  const comments = text.slice(0, offset).trimEnd();
  const rest = text.slice(offset);
  if (withoutComments(rest) !== rest) return text;
  if (origin.blank !== null) return comments + origin.blank;
  return origin.created && !comments ? undefined : text;
}

/** The file with the handlers of what the plugin reports put on standby, or taken off it. */
export function withStandby(before: string, owner: HandlerContext, isOn: boolean): string {
  const { standby, events } = owner.agent.hooks;
  if (!standby) return before;
  const handlers = findHandlers(before, owner).filter(({ event }) =>
    events.some(({ name, inPlugin }) => inPlugin && name === event),
  );
  return handlers.reduce((text, { path }) => {
    const field = nodeAt(text, [...path, standby.key]);
    if (isOn) return field ? text : append(text, path, standby.value, standby.key);
    return field?.value === standby.value ? remove(text, [...path, standby.key]) : text;
  }, before);
}
