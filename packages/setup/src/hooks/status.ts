import { accessSync, constants } from "node:fs";
import type { UserStep } from "@fleet/adapters";
import { parseJson } from "@fleet/protocol/internal";
import { listFolder, readText, unlessUnavailable } from "@fleet/system";
import { followLinks, readSettings, type SettingsFile } from "../settings/file.js";
import { withoutComments } from "../settings/json.js";
import { type Fault, faultOf, ownerOf } from "./change.js";
import { accepts, askPrograms, isFound, oldestVersion, type Program, programsOf, versionNotes } from "./detect.js";
import { extensionState, nameTaken } from "./extension.js";
import { checkHookFile, findHandlers, type Handler } from "./handlers.js";
import { pluginNotes } from "./plugin.js";
import { isRecordOf, readRecords, withRecordedSites } from "./records.js";
import {
  type ExtensionAgent,
  type HookFileTarget,
  type Selection,
  type SettingsAgent,
  type SetupContext,
  selectAgents,
  siteOf,
  takesExtension,
} from "./site.js";

/** `partly`: install has something to mend. `old_hooks`: only claude-code-fleet's are there. */
export type HookState = "connected" | "partly" | "not_connected" | "old_hooks" | "unreadable";

/** One hook file. An agent has several after an install for a second account or a repository. */
export interface HookStatus {
  tool: string;
  label: string;
  /** Its program is on the PATH, or its folder exists. */
  found: boolean;
  programs: Program[];
  /** The version of the oldest program, or the one seen at install if none has answered. */
  version: string | null;
  file: string;
  state: HookState;
  /** Install wrote this file and remove has not undone that. With `not_connected`, something wiped the hooks. */
  installed: boolean;
  /** The events that have fleet's hook, and those that should but don't. */
  events: string[];
  missing: string[];
  /** How many of claude-code-fleet's hooks it has. */
  oldHooks: number;
  /** What keeps the hooks from working, each with its remedy. */
  userSteps: UserStep[];
  notes: string[];
  error: Fault | null;
}

function jsonIn(text: string | undefined): unknown {
  const parsed = parseJson(withoutComments(text?.replace(/^\ufeff/, "") ?? ""));
  return parsed.ok ? parsed.value : undefined;
}

function agentSteps(
  { place }: SetupContext,
  { agent, file }: HookFileTarget<SettingsAgent>,
  text: string,
  current: Handler[],
): UserStep[] {
  const steps = agent.hooks.userSteps?.({
    ...place,
    file,
    settings: jsonIn(text),
    handlers: current.map(({ event, command, path }) => ({
      event,
      command,
      index: Number(path[2]),
      handlerIndex: Number(path[4] ?? 0),
    })),
    read: readText,
    list: listFolder,
    readJson: (path) => jsonIn(readText(path)),
    realPath: (path) => unlessUnavailable(() => followLinks(path)) ?? path,
  });
  return steps ?? [];
}

/** The first thing that install would mend in a file that has some of fleet's hooks. */
function flawIn(context: SetupContext, handlers: Handler[], missing: string[], unwanted: string[]): string | undefined {
  if (handlers.some(({ kind }) => kind === "stale")) return "some hooks lead to another fleet folder";
  if (missing.length > 0) return `there is no hook for ${missing.join(", ")}`;
  if (unwanted.length > 0) return `this version may not know ${unwanted.join(", ")}`;
  if (handlers.some(({ kind }) => kind === "old")) return "hooks of claude-code-fleet are there too";
  if (new Set(handlers.map(({ event }) => event)).size < handlers.length) return "some hooks are there twice";
  return hookScriptFlaw(context);
}

function hookScriptFlaw({ paths }: SetupContext): string | undefined {
  const canRun = unlessUnavailable(() => accessSync(paths.launcher, constants.X_OK) ?? true);
  return canRun ? undefined : `${paths.launcher} is missing or can't be run`;
}

function installRemedy({ place }: SetupContext, { agent, file, inRepo }: HookFileTarget): string {
  if (inRepo) return "Run `fleet hooks install --repo` in that repository.";
  const isDefault = siteOf(agent, place).file === file;
  return `Run \`fleet hooks install\`${isDefault ? "" : ` with the variables that lead ${agent.label} to this file`}.`;
}

const mending =
  (context: SetupContext, site: HookFileTarget) =>
  (problem?: string): UserStep[] =>
    problem ? [{ problem, remedy: installRemedy(context, site) }] : [];

function extensionStatus(
  context: SetupContext,
  site: HookFileTarget<ExtensionAgent>,
  settings: SettingsFile,
  wasInstalled: boolean,
): Partial<HookStatus> {
  const state = extensionState(context, site.agent, settings);
  const events = site.agent.hooks.events.map(({ name }) => name);
  const mend = mending(context, site);
  if (state === "foreign") return { state: "not_connected", missing: events, userSteps: [nameTaken(site.file)] };
  if (state === "absent") {
    return {
      state: "not_connected",
      missing: events,
      userSteps: wasInstalled ? mend("fleet's extension has been removed") : [],
    };
  }
  const flaw =
    state === "stale" ? "the extension is edited, or of another release or fleet folder" : hookScriptFlaw(context);
  return { state: flaw ? "partly" : "connected", events, userSteps: mend(flaw) };
}

function statusOf(context: SetupContext, site: HookFileTarget, programs: Program[]): HookStatus {
  const { agent, file } = site;
  const record = readRecords(context.paths).find((candidate) => isRecordOf(candidate, site));
  const version = oldestVersion(programs) ?? record?.version ?? null;
  const status: HookStatus = {
    tool: agent.name,
    label: agent.label,
    found: isFound(agent, context.place),
    programs,
    version,
    file,
    state: "unreadable",
    installed: record !== undefined,
    events: [],
    missing: [],
    oldHooks: 0,
    userSteps: [],
    notes: agent.untested ? [`Not run against the real ${agent.label}: written from its documentation.`] : [],
    error: null,
  };
  let settings: SettingsFile;
  try {
    settings = readSettings(file);
    if (takesExtension(agent))
      return { ...status, ...extensionStatus(context, { ...site, agent }, settings, status.installed) };
    checkHookFile(settings, agent);
  } catch (error) {
    return { ...status, error: faultOf(error) };
  }
  const { mark, text = "" } = settings;
  const handlers = findHandlers(text, ownerOf(context, { ...site, agent }));
  status.oldHooks = handlers.filter(({ kind }) => kind === "old").length;
  const current = handlers.filter(({ kind }) => kind === "current");
  const events = [...new Set(current.map(({ event }) => event))];
  const known = agent.hooks.events.map(({ name }) => name);
  const wanted = agent.hooks.events.filter((event) => accepts(version, event)).map(({ name }) => name);
  const missing = wanted.filter((name) => !events.includes(name));
  const mend = mending(context, site);
  if (handlers.length === 0) {
    return { ...status, state: "not_connected", missing, userSteps: mend(record && "fleet's hooks have been removed") };
  }
  if (handlers.every(({ kind }) => kind === "old")) {
    return { ...status, state: "old_hooks", missing, userSteps: mend("the hooks are those of claude-code-fleet") };
  }
  const unwanted = events.filter((name) => !(version === null ? known : wanted).includes(name));
  const isIgnored = mark !== "" && !agent.hooks.byteOrderMark;
  const flaw = isIgnored ? "a byte-order mark hides the file" : flawIn(context, handlers, missing, unwanted);
  const absent = known.filter((name) => !events.includes(name));
  return {
    ...status,
    state: flaw ? "partly" : "connected",
    events,
    missing,
    userSteps: [...mend(flaw), ...agentSteps(context, { ...site, agent }, text, current)],
    notes: [...status.notes, ...versionNotes(agent, version, programs, absent)],
  };
}

/** The plugin lies beside the user's own hook file, so only that file's status tells of it. */
function fullStatus(context: SetupContext, site: HookFileTarget, programs: Program[]): HookStatus {
  const status = statusOf(context, site, programs);
  if (status.events.length === 0 || site.file !== siteOf(site.agent, context.place).file) return status;
  const notes = pluginNotes(context, site.agent, status.version, (path) => jsonIn(readText(path)));
  return { ...status, notes: [...status.notes, ...notes] };
}

function sitesOf(context: SetupContext, selection: Selection): HookFileTarget[] {
  const agents = selectAgents(context, selection);
  const sites = agents.map((agent) => siteOf(agent, context.place, selection.repo));
  const all = selection.repo === undefined ? withRecordedSites(sites, agents, readRecords(context.paths)) : sites;
  return agents.flatMap((agent) => all.filter((site) => site.agent === agent));
}

/** Reads a few small files and starts no process, so it may be polled. It can't notice an agent's upgrade. */
export function quickHookStatus(context: SetupContext, selection: Selection = {}): HookStatus[] {
  return sitesOf(context, selection).map((site) => {
    const programs = programsOf(site.agent, context.place).map((path) => ({ path, version: null }));
    return statusOf(context, site, programs);
  });
}

/** Also asks each agent for its version. */
export async function hookStatus(context: SetupContext, selection: Selection = {}): Promise<HookStatus[]> {
  const sites = sitesOf(context, selection);
  const perAgent = selectAgents(context, selection).map(async (agent) => {
    const programs = await askPrograms(agent, context.place);
    return sites.filter((site) => site.agent.name === agent.name).map((site) => fullStatus(context, site, programs));
  });
  return (await Promise.all(perAgent)).flat();
}
