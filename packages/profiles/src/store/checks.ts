import { FleetError, oneLine, type Profile } from "@fleet/protocol";
import type { EntryKind } from "./entries.js";
import type { Models } from "./file.js";
import { toolOf } from "./find.js";

// No error message here repeats a value, since it may be an API key that was typed in the wrong place.

export type Tools = readonly { name: string }[];

/** `fleet lb NAME` would run the subcommand. */
const POOL_COMMANDS = ["list", "ls", "add", "delete", "rm", "help"];

function refuse(message: string, hint: string): never {
  throw new FleetError(message, { hint, exitCode: 2 });
}

export function checkNewName({ profiles, pools, faults }: Models, kind: EntryKind, name: string): void {
  if (name === "") refuse(`A ${kind} needs a name.`, "Give it one such as work.");
  if (name.startsWith("-") || name.includes(",") || oneLine(name) !== name) {
    refuse("A name is one short line, with no comma and no dash in front.", "Choose one such as work.");
  }
  if (kind === "pool" && POOL_COMMANDS.includes(name))
    refuse(`\`fleet lb ${name}\` is a command.`, "Choose another name.");
  const taken = [...(kind === "pool" ? pools : profiles), ...faults.filter((fault) => fault.kind === kind)];
  if (taken.some((entry) => entry.name === name))
    refuse(`There is already a ${kind} "${name}".`, "Choose another name.");
}

export function checkVariable(name: string): void {
  if (/^[A-Z_][A-Z0-9_]*$/.test(name)) return;
  refuse("A variable's name has capitals, digits and _, and no digit in front.", "Write it as MY_KEY.");
}

export function checkKey(key: string): void {
  if (/^[^\s\p{C}]+$/u.test(key)) return;
  refuse(key === "" ? "The key is empty." : "The key has a space or a line break in it.", "Give the key alone.");
}

const isUrl = (text: string): boolean => !/\s/.test(text) && URL.canParse(text) && new URL(text).host !== "";

/** Checks those fields that are given. */
export function checkFields({ tool, apiKey, apiKeyEnv, apiBaseUrl, proxy }: Partial<Profile>, tools: Tools): void {
  const names = tools.map(({ name }) => name);
  if (tool && !names.includes(tool)) refuse("fleet knows no such agent.", `The agents are: ${names.join(", ")}.`);
  if (apiKey) checkKey(apiKey);
  if (apiKeyEnv) checkVariable(apiKeyEnv);
  if (apiBaseUrl && !(/^https?:\/\//i.test(apiBaseUrl) && isUrl(apiBaseUrl))) {
    refuse("The base URL is no http or https URL.", "Write it as https://api.example.com.");
  }
  if (proxy && !isUrl(proxy.includes("://") ? proxy : `http://${proxy}`)) {
    refuse("The proxy is no URL.", "Write it as host:port or socks5://host:port.");
  }
}

export function checkOneTool(pool: string, members: readonly Profile[], tools: Tools): void {
  if (new Set(members.map((member) => toolOf(member, tools))).size <= 1) return;
  const list = members.map((member) => `${member.name} (${toolOf(member, tools)})`).join(", ");
  refuse(`The pool "${pool}" would mix agents: ${list}.`, "A pool's profiles are all for one agent.");
}

/** All that is wrong in the file, a sentence each: bad entries, and entries that name what isn't there. */
export function problemsOf({ profiles, pools, faults }: Models, tools: Tools): string[] {
  const isProfile = (name: string): boolean =>
    [...profiles, ...faults.filter(({ kind }) => kind === "profile")].some((entry) => entry.name === name);
  return [
    ...faults.map(({ message }) => message),
    ...profiles
      .filter(({ tool }) => tool && !tools.some(({ name }) => name === tool))
      .map(({ name, tool }) => `The profile "${name}" is for "${tool}", an agent that fleet doesn't know.`),
    ...pools.flatMap(({ name, models }) =>
      models
        .filter((member) => !isProfile(member))
        .map((member) => `The pool "${name}" names "${member}", which is no profile.`),
    ),
  ];
}
