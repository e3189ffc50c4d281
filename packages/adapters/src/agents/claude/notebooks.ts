import type { RequestDetail } from "@fleet/protocol";
import * as z from "zod";
import {
  addedLines,
  describeChanges,
  type EditedText,
  inputAsText,
  joinLines,
  parseJson,
} from "../../helpers/index.js";

export const CellEdit = z.object({
  cell_id: z.string().optional(),
  edit_mode: z.enum(["replace", "insert", "delete"]).default("replace"),
  new_source: z.string().default(""),
});
type CellEdit = z.infer<typeof CellEdit>;

const Input = z.looseObject({ ...CellEdit.shape, notebook_path: z.string() });
const Cell = z.object({ id: z.string().optional(), source: z.union([z.string(), z.array(z.string())]) });
const Notebook = z.object({ cells: z.array(Cell) });

function inWords({ edit_mode, cell_id }: CellEdit): string {
  if (edit_mode !== "insert") return `It ${edit_mode}s cell ${cell_id}.`;
  return `It inserts a cell ${cell_id ? `after cell ${cell_id}` : "at the start"}.`;
}

export function describeCellEdit(input: unknown): Partial<RequestDetail> | undefined {
  const fields = Input.safeParse(input).data;
  if (!fields) return undefined;
  const { notebook_path: path, cell_id, edit_mode, new_source, ...options } = fields;
  const edit = { cell_id, edit_mode, new_source: edit_mode === "delete" ? "" : new_source };
  const detail = describeChanges([{ path, action: "edit", edit, diff: addedLines(edit.new_source) }]);
  return { ...detail, text: joinLines(inWords(edit), inputAsText(options)) };
}

/** A cell's source has no final line feed. Add one, so that the diff doesn't remark on it. */
const asLines = (source: string): string => source.replace(/(?<=[^\n])$/, "\n");

/** The cell's source is compared, as in Claude's own dialog, and not the notebook's JSON. */
export function applyCellEdit({ cell_id, edit_mode, new_source }: CellEdit, text: string): EditedText | undefined {
  const json = parseJson(text);
  const cells = json.ok ? Notebook.safeParse(json.value).data?.cells : undefined;
  if (cells && edit_mode === "insert") return { before: "", after: asLines(new_source) };
  // A cell with no id goes by its place, as `cell-0`.
  const cell = cells?.find(({ id }) => id === cell_id) ?? cells?.find((_, index) => `cell-${index}` === cell_id);
  return cell && { before: asLines([cell.source].flat().join("")), after: asLines(new_source) };
}
