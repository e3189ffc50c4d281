import { keySourceOf, type Models, maskUrl, type ProfileChange, toolOf } from "@fleet/profiles";
import type { Profile } from "@fleet/protocol";
import { bullets, type Field, fillForm, type Values } from "@fleet/tui/internal/forms";
import { launchable } from "../../shared/context.js";
import { answered, refusalOf } from "./ask.js";

const PLAIN_FIELDS = ["name", "tool", "model", "apiBaseUrl", "proxy"] as const;
const KEY_FIELDS = ["apiKey", "apiKeyEnv", "apiKeyCommand"] as const;
type Name = (typeof PLAIN_FIELDS | typeof KEY_FIELDS)[number] | "source";

const SOURCES = { none: "agent's login", stored: "typing", env: "variable", command: "command" };
const SOURCE_OF = { apiKey: SOURCES.stored, apiKeyEnv: SOURCES.env, apiKeyCommand: SOURCES.command };

/** A stored key or command never gets into the form: an empty field keeps it. */
function valuesOf(profile: Partial<Profile>, source: string): Values<Name> {
  const { name, model, apiBaseUrl, proxy, apiKeyEnv } = profile;
  return {
    name: name ?? "",
    tool: toolOf(profile, launchable()),
    model: model ?? "",
    apiBaseUrl: apiBaseUrl ?? "",
    proxy: proxy ?? "",
    source,
    apiKey: "",
    apiKeyEnv: apiKeyEnv ?? "",
    apiKeyCommand: "",
  };
}

/** Only what the user changed, so that what another process has changed meanwhile is kept. */
function changeOf(before: Values<Name>, after: Values<Name>): ProfileChange {
  const change: ProfileChange = {};
  for (const name of PLAIN_FIELDS) if (after[name] !== before[name]) change[name] = after[name].trim();
  const chosen = KEY_FIELDS.find((name) => SOURCE_OF[name] === after.source);
  const isNew = chosen
    ? after[chosen] !== before[chosen] && after[chosen].trim() !== ""
    : after.source !== before.source;
  if (isNew) for (const name of KEY_FIELDS) change[name] = name === chosen ? after[name].trim() : "";
  return change;
}

/** Asks for changes to a profile, or to the beginnings of one. `attempt` throws if a change would be refused. */
export async function askProfile(
  title: string,
  profile: Partial<Profile>,
  attempt: (models: Models, change: ProfileChange) => void,
): Promise<ProfileChange> {
  const before = valuesOf(profile, SOURCES[keySourceOf(profile) ?? "none"]);

  function field(name: Exclude<Name, "source">, label: string, more: Partial<Field<Name>>): Field<Name> {
    function check(values: Values<Name>): string | undefined {
      const change = changeOf(before, values);
      return refusalOf((models) => attempt(models, { name: change.name, [name]: change[name] }));
    }
    return { name, label, initial: before[name], check, ...more };
  }
  function keyField(name: (typeof KEY_FIELDS)[number], label: string, more: Partial<Field<Name>>): Field<Name> {
    const plain = field(name, label, { ...more, when: (values) => values.source === SOURCE_OF[name] });
    if (profile[name] && before[name] === "") return { ...plain, placeholder: "unchanged" };
    const missing = `Give the ${label.toLowerCase()}, or choose another source.`;
    return { ...plain, check: (values) => (values[name].trim() === "" ? missing : plain.check?.(values)) };
  }
  const mask = (url: string): string => maskUrl(url.replaceAll(profile.apiKey || "\0", bullets), bullets);

  const fields: Field<Name>[] = [
    field("name", "Name", { placeholder: "such as work" }),
    field("tool", "Agent", { options: launchable().map(({ name }) => name) }),
    field("model", "Model", { placeholder: "the agent's default" }),
    field("apiBaseUrl", "Base URL", { placeholder: "the agent's default", mask }),
    field("proxy", "Proxy", { placeholder: "none", mask }),
    { name: "source", label: "Key from", options: Object.values(SOURCES), initial: before.source },
    keyField("apiKey", "Key", { placeholder: "paste it here", mask: bullets }),
    keyField("apiKeyEnv", "Variable", { placeholder: "such as WORK_API_KEY" }),
    keyField("apiKeyCommand", "Command", { placeholder: "such as pass show work" }),
  ];
  return changeOf(before, answered(await fillForm(title, fields)));
}
