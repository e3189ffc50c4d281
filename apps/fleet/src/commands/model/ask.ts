import { text } from "node:stream/consumers";
import { type Models, readModels } from "@fleet/profiles";
import { FleetError } from "@fleet/protocol";
import { canAsk } from "../../shared/confirm.js";
import { paths } from "../../shared/context.js";
import { loadForms, usageError } from "../../shared/pick-profile.js";

/** The answer to a form or a picker. Cancelling ends the command. */
export function answered<T>(answer: T | undefined | false): T {
  if (answer === undefined || answer === false) throw new FleetError("Nothing was changed.");
  return answer;
}

/** Tries a change on the file as it is now, without storing it, so that a form can show the refusal and stay open. */
export function refusalOf(change: (models: Models) => unknown): string | undefined {
  try {
    change(readModels(paths));
  } catch (error) {
    if (!(error instanceof FleetError)) throw error;
    return `${error.message} ${error.hint ?? ""}`;
  }
}

/** From a masked prompt at a terminal, and otherwise from stdin, less its last line break. */
export async function readSecret(title: string, label: string, placeholder?: string): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).replace(/\r?\n$/, "");
  if (!canAsk()) throw usageError("fleet can't hide what you type while stderr is redirected.", "Pipe it in.");
  const { bullets, fillForm } = await loadForms();
  return answered(await fillForm(title, [{ name: "secret", label, placeholder, mask: bullets }])).secret;
}
