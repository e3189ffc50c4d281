import type { Profile } from "@fleet/protocol";
import type { Tools } from "./checks.js";
import { toolOf } from "./find.js";

const HIDDEN = "***";
const SECRET_NAME = /KEY|TOKEN(?!S)|SECRET|PASS|AUTH|CREDENTIAL|COOKIE|HEADER|(^|_)(PIN|PAT|PW|PWD)$/i;
const PLAIN_NAME = /(^|_)(MODEL|REGION|DIR|HOME|PATH|LANG|LEVEL|TZ|TYPE)$|^NO_PROXY$/i;
const ADDRESS_NAME = /(^|_)(PROXY|BASE_URL|ENDPOINT)$/i;
const PLAIN_VALUE = /^(-?\d{0,9}|true|false|yes|no|on|off)$/i;

/** Hides what may be a credential: all before the `@`, and the query. It also takes `user:password@host:port`. */
export function maskUrl(url: string, hide: (secret: string) => string = () => HIDDEN): string {
  return url
    .replace(/^([a-z][\w+.-]*:\/\/)?(.*)@/is, (_, scheme = "", user: string) => `${scheme}${hide(user)}@`)
    .replace(/(?<=[?#]).+/s, hide);
}

/** A secret can have any name, so a value is shown only if its name or form shows that it is not a secret. */
export function shownValue(variable: string, value: string): string {
  if (SECRET_NAME.test(variable)) return value && HIDDEN;
  if (PLAIN_VALUE.test(value)) return value;
  return PLAIN_NAME.test(variable) || ADDRESS_NAME.test(variable) ? maskUrl(value) : HIDDEN;
}

export type KeySource = "stored" | "env" | "command";

export function keySourceOf({ apiKey, apiKeyEnv, apiKeyCommand }: Partial<Profile>): KeySource | null {
  if (apiKey) return "stored";
  if (apiKeyEnv) return "env";
  return apiKeyCommand ? "command" : null;
}

/** A profile with no secret in it. Its `args`, its key's command and unknown fields may hold one, and are left out. */
export interface ShownProfile {
  name: string;
  tool: string;
  model: string | null;
  key: KeySource | null;
  apiKeyEnv: string | null;
  apiBaseUrl: string | null;
  proxy: string | null;
  env: Record<string, string>;
  yolo: boolean;
}

export function shownProfile(profile: Profile, tools: Tools): ShownProfile {
  const { name, model, apiKey, apiKeyEnv, apiBaseUrl, proxy, env, yolo } = profile;
  // Some gateways want the key in the URL's path too.
  const keyless = (text: string): string => (apiKey ? text.replaceAll(apiKey, HIDDEN) : text);
  return {
    name,
    tool: toolOf(profile, tools),
    model: model || null,
    key: keySourceOf(profile),
    apiKeyEnv: apiKeyEnv || null,
    apiBaseUrl: apiBaseUrl ? keyless(maskUrl(apiBaseUrl)) : null,
    proxy: proxy ? keyless(maskUrl(proxy)) : null,
    env: Object.fromEntries(Object.entries(env ?? {}).map(([key, value]) => [key, keyless(shownValue(key, value))])),
    yolo: yolo ?? false,
  };
}
