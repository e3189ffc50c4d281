import { basename, join } from "node:path";
import type { PluginSetup } from "@fleet/adapters";
import { FleetError } from "@fleet/protocol";
import type { InstalledPlugin } from "@fleet/protocol/internal";
import { readText } from "@fleet/system";
import { knownLinesDiff, maskedDiff } from "../settings/diff.js";
import { checkWritable, contentOf, missingFolders, readSettings } from "../settings/file.js";
import { type FileChange, faultOf, type PluginWrite, type Step } from "./change.js";
import { accepts } from "./detect.js";
import { UNKNOWN_ORIGIN } from "./edit.js";
import { nameTaken } from "./extension.js";
import { isFleetExtension, pathsAsIn, pluginText } from "./extension-text.js";
import { withListItem, withoutListItem } from "./plugin-list.js";
import { readPluginRecords } from "./records.js";
import type { Agent, SetupContext } from "./site.js";

type PluginAgent = Agent & { plugin: PluginSetup };
type Kind = "install" | "remove";

const INSTALL_AGAIN =
  "Its plugin is missing or out of date, so replies and interrupts may need tmux. Run `fleet hooks install`.";

export const hasPlugin = (agent: Agent): agent is PluginAgent => agent.plugin !== undefined;

const recordAt = ({ paths }: SetupContext, tool: string, path: string): InstalledPlugin | undefined =>
  readPluginRecords(paths).find((record) => record.tool === tool && record.path === path);

/** A plugin is an extra, so one that can't be written gets a note, and the hooks go ahead. */
function stepFor(agent: Agent, file: string, plan: (change: FileChange) => PluginWrite): Step {
  const change: FileChange = {
    tool: agent.name,
    label: agent.label,
    file,
    action: "none",
    diff: "",
    notes: [],
    error: null,
  };
  const site = { agent, file, inRepo: false };
  try {
    const plugin = plan(change);
    const changed = plugin.files.filter(({ before, after }) => after !== contentOf(before));
    for (const { before } of changed) checkWritable(before);
    const isNew = changed.every(({ before }) => before.text === undefined);
    if (changed.length > 0) change.action = changed[0]?.after === undefined ? "delete" : isNew ? "create" : "update";
    return { change, site, plugin };
  } catch (error) {
    const { message, hint } = faultOf(error);
    return {
      change: { ...change, diff: "", notes: [`fleet's plugin is left alone: ${message} ${hint ?? ""}`.trim()] },
      site,
    };
  }
}

/** The plugin's own files. If one of them isn't fleet's, all are left alone. */
function folderStep(context: SetupContext, agent: PluginAgent, folder: string, kind: Kind): Step {
  const { module, manifests = {} } = agent.plugin;
  const texts = [
    [module, pluginText(pathsAsIn(readText(join(folder, module)), context.paths), agent.name, agent.plugin)] as const,
    ...Object.entries(manifests).map(([name, value]) => [name, `${JSON.stringify(value, null, 2)}\n`] as const),
  ];
  return stepFor(agent, join(folder, module), (change) => {
    const files = texts.map(([name, text]) => ({ before: readSettings(join(folder, name)), text }));
    const isFleets = isFleetExtension(files[0]?.before.text ?? "");
    const foreign = files.find(({ before, text }) => !isFleets && before.text !== undefined && before.text !== text);
    if (foreign && kind === "remove") return { files: [], path: folder, record: null };
    if (foreign) throw new FleetError(`${foreign.before.path} is not fleet's.`, { hint: nameTaken("").remedy });
    change.diff = files
      .map(({ before, text }) => knownLinesDiff(before.text ?? "", kind === "install" ? text : "", text))
      .filter(Boolean)
      .join("\n");
    const created = [
      ...(recordAt(context, agent.name, folder)?.folders ?? []),
      ...files.flatMap(({ before }) => missingFolders(before.target)),
    ];
    return {
      path: folder,
      files: files.map(({ before, text }) => ({ before, after: kind === "install" ? text : undefined })),
      record: kind === "install" ? { ...UNKNOWN_ORIGIN, folders: [...new Set(created)] } : null,
    };
  });
}

/** The item in a file of the user's that makes the agent load the plugin. */
function listStep(
  context: SetupContext,
  agent: Agent,
  list: NonNullable<PluginSetup["list"]>,
  file: string,
  kind: Kind,
): Step {
  return stepFor(agent, file, (change) => {
    const before = readSettings(file);
    const known = recordAt(context, agent.name, file);
    const { text, origin } =
      kind === "install"
        ? withListItem(before, list, known)
        : { text: withoutListItem(before, list, known), origin: undefined };
    change.diff = maskedDiff(before.text ?? "", text ?? "", (value) => value === list.item);
    const folders = known?.folders ?? missingFolders(before.target);
    const after = text === undefined ? text : before.mark + text;
    return { path: file, files: [{ before, after }], record: origin ? { ...origin, folders } : null };
  });
}

export function pluginInstallSteps(context: SetupContext, agent: PluginAgent): Step[] {
  const { folder, list } = agent.plugin;
  const own = folderStep(context, agent, folder(context.place), "install");
  return list && own.plugin ? [own, listStep(context, agent, list, list.file(context.place), "install")] : [own];
}

/** Covers every plugin that install wrote for this agent, or with `isHereOnly` the one that its variables lead to. */
export function pluginRemoveSteps(context: SetupContext, agent: PluginAgent, isHereOnly = false): Step[] {
  const { folder, list } = agent.plugin;
  const listFile = list?.file(context.place);
  const recorded = isHereOnly ? [] : readPluginRecords(context.paths).filter(({ tool }) => tool === agent.name);
  const paths = new Set([...(listFile ? [listFile] : []), folder(context.place), ...recorded.map(({ path }) => path)]);
  return [...paths]
    .map((path) =>
      list && basename(path) === basename(listFile ?? "")
        ? listStep(context, agent, list, path, "remove")
        : folderStep(context, agent, path, "remove"),
    )
    .filter(
      ({ change, plugin }) => change.action !== "none" || recordAt(context, agent.name, plugin?.path ?? change.file),
    );
}

/** What keeps an agent's plugin from working, as sentences for `hooks status` and `doctor`. */
export function pluginNotes(
  context: SetupContext,
  agent: Agent,
  version: string | null,
  readJson: (path: string) => unknown,
): string[] {
  if (!hasPlugin(agent)) return [];
  const { since, keptOut } = agent.plugin;
  if (!accepts(version, agent.plugin))
    return version === null
      ? []
      : [`Replies and interrupts need tmux. From version ${since} on, they work in any terminal.`];
  const changes = pluginInstallSteps(context, agent).map(({ change }) => change);
  if (changes.some(({ action }) => action !== "none")) return [INSTALL_AGAIN];
  return [...changes.flatMap(({ notes }) => notes), keptOut?.(context.place, readJson)].filter(
    (note) => note !== undefined,
  );
}
