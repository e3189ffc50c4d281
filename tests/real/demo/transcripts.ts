import { relative } from "node:path";
import { entriesUnder } from "../../support/hooks.js";
import type { Scratch } from "../../support/scratch.js";
import { TITLE } from "../support/model/api.js";
import type { Scene } from "./scene.js";

const pick = (value: object | undefined, keys: string) =>
  value && Object.fromEntries(Object.entries(value).filter(([key]) => keys.split(" ").includes(key)));

/** Of each agent's transcript, the rows and fields that make up the conversation. The rest is nine tenths of it. */
const SPOKEN = {
  claude: (rows) =>
    rows
      .filter(({ type }) => type === "user" || type === "assistant")
      .map((row, index) => ({
        ...pick(row, "type timestamp isMeta isApiErrorMessage"),
        uuid: `${index + 1}`,
        parentUuid: index > 0 ? `${index}` : null,
        message: pick(row.message, "content"),
        toolUseResult:
          typeof row.toolUseResult === "object"
            ? pick(row.toolUseResult, "filePath structuredPatch agentId isAsync")
            : undefined,
      })),
  codex: (rows) =>
    rows
      .filter(({ payload }) => /^item_completed$|_call(_output)?$/.test(payload?.type))
      .map(({ type, timestamp, payload }) => ({
        type,
        timestamp,
        payload: {
          ...pick(payload, "type call_id name arguments input output"),
          item: pick(payload.item, "type id content status aggregated_output changes"),
        },
      })),
  copilot: (rows) =>
    rows
      .filter(
        ({ type, data }) =>
          type.startsWith("tool.execution_") || (/^(user|assistant)\.message$/.test(type) && data.content),
      )
      .map(({ type, timestamp, data }) => ({
        type,
        timestamp,
        data: pick(data, "content toolCallId toolName arguments success result fileEdits"),
      })),
};

/** The rows of a scene's transcripts, each with its real time and its file, and the files that hold its title. */
export function transcriptsOf(scratch: Scratch, { driver: { tool }, title }: Scene) {
  const paths = entriesUnder(scratch.path(`.${tool}`)).map(({ fullPath }) => relative(scratch.home, fullPath));
  const rows = paths
    .filter((path) => /\/(projects|sessions|session-state)\/.*\.jsonl$/.test(path))
    .flatMap((path) => {
      const all = scratch
        .read(path)
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
      // Claude Code names the folder for the scratch home.
      const file = path.replace(/projects\/[^/]+/, "projects/demo");
      const named = all.some(({ type }) => type === "ai-title")
        ? [{ time: 0, file, row: { type: "ai-title", aiTitle: title } }]
        : [];
      return [
        ...named,
        ...SPOKEN[tool](all).map(({ timestamp, ...row }) => ({ time: Date.parse(timestamp), file, row })),
      ];
    });
  // All of Codex's sessions share this file.
  const index = paths.filter((path) => path.endsWith("session_index.jsonl"));
  const names = index.map((file) => ({
    time: 0,
    file,
    row: JSON.parse(scratch.read(file).split("\n")[0].replace(TITLE, title)),
  }));
  const titles = paths.filter((path) => path.endsWith("workspace.yaml")).map((path) => [path, `name: ${title}\n`]);
  return { rows: [...names, ...rows], titles: Object.fromEntries(titles) };
}
