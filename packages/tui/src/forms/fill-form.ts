import { type Field, formDialog, type Values } from "./form.js";
import { showInline } from "./inline.js";

/** Undefined if the user cancels. */
export const fillForm = <Name extends string>(
  title: string,
  fields: readonly Field<Name>[],
): Promise<Values<Name> | undefined> => showInline(formDialog(fields, { title }));
