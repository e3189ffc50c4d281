import { editModels, findProfile, setVariable, shownProfile, shownValue, unsetVariable } from "@fleet/profiles";
import { oneLine } from "@fleet/protocol";
import type { Field } from "@fleet/tui/internal/forms";
import { columns, span } from "@fleet/tui/internal/text";
import { canAsk, confirm } from "../../shared/confirm.js";
import { launchable, paths } from "../../shared/context.js";
import { printJson, printLines } from "../../shared/output.js";
import { loadForms, pickProfile, tell, usageError } from "../../shared/pick-profile.js";
import { answered, readSecret, refusalOf } from "./ask.js";

interface EnvOptions {
  profile?: string;
  action?: "list" | "set" | "unset";
  variable?: string;
  value?: string;
  stdin?: boolean;
  json?: boolean;
}

const shownEnv = (name: string): Record<string, string> => shownProfile(findProfile(paths, name), launchable()).env;

function list(name: string, json?: boolean): void {
  const env = shownEnv(name);
  const rows = Object.entries(env).map((pair) => pair.map((text) => [span(text)]));
  if (json) printJson(env);
  else if (rows.length > 0) printLines(columns(rows));
  else tell(`"${name}" sets no variables.`);
}

async function set(name: string, variable: string, value: string): Promise<void> {
  await editModels(paths, (models) => setVariable(models, name, variable, value));
  tell(`Set ${variable} in "${name}".`);
}

async function unset(name: string, variable: string): Promise<void> {
  const wasSet = await editModels(paths, (models) => unsetVariable(models, name, variable));
  tell(wasSet ? `Removed ${variable} from "${name}".` : `"${name}" doesn't set ${variable}.`);
}

async function askVariable(name: string, existing: string | null): Promise<void> {
  const { bullets, fillForm } = await loadForms();
  const stored = existing === null ? "" : findProfile(paths, name).env?.[existing];
  const isHidden = existing !== null && shownEnv(name)[existing] !== stored;
  const initial = isHidden ? "" : stored;
  const fields: Field<"variable" | "value">[] = [
    {
      name: "variable",
      label: "Variable",
      initial: existing ?? "",
      placeholder: "such as API_TIMEOUT_MS",
      when: () => existing === null,
      check: ({ variable }) => refusalOf((models) => setVariable(models, name, variable, "")),
    },
    {
      name: "value",
      label: "Value",
      initial,
      placeholder: isHidden ? "unchanged" : "",
      mask: (text, { variable }) => (shownValue(variable, text) === text ? text : bullets(text)),
    },
  ];
  const values = await fillForm(`${existing ?? "New variable"} in ${name}`, fields);
  if (values && (existing === null || values.value !== initial)) await set(name, values.variable, values.value);
}

/** Each change is stored as it is made. */
async function openEditor(name: string): Promise<void> {
  const { pickToEdit } = await loadForms();
  for (;;) {
    const variables = Object.entries(shownEnv(name)).map(([label, text]) => ({ value: label, label, details: [text] }));
    const picked = await pickToEdit<string | null>(`Variables of ${name}`, [
      ...variables,
      { value: null, label: "Add a variable…" },
    ]);
    if (!picked) return;
    const { value: variable, action } = picked;
    if (action === "change") await askVariable(name, variable);
    else if (variable !== null && (await confirm(`Remove ${oneLine(variable)}?`))) await unset(name, variable);
  }
}

export async function manageEnv({ profile, action, variable, value, stdin, json }: EnvOptions): Promise<void> {
  const name = profile ?? answered(await pickProfile("Whose variables?")).name;
  if (action === undefined && canAsk() && !json) return openEditor(name);
  if (action === undefined || action === "list") return list(name, json);
  if (variable === undefined) throw usageError("Name the variable.", `Write \`fleet model env NAME ${action} KEY\`.`);
  if (action === "unset") return unset(name, variable);
  if (value === undefined ? !stdin && !canAsk() : stdin) {
    throw usageError("`set` takes one value.", "Put it after the variable's name, or pipe it in with --stdin.");
  }
  return set(name, variable, value ?? (await readSecret(`${variable} in ${name}`, "Value")));
}
