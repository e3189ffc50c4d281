import { FleetError, type Profile } from "@fleet/protocol";

/** `true` asks for the profile's own. */
export function chooseProxy(
  profile: Pick<Profile, "name" | "proxy">,
  wanted: string | boolean | undefined,
): string | undefined {
  if (!wanted) return undefined;
  const proxy = (wanted === true ? profile.proxy : wanted)?.trim();
  if (!proxy) {
    throw new FleetError(`Profile "${profile.name}" has no proxy.`, {
      hint: "Name one, as in `--proxy 127.0.0.1:7890`, or add one with `fleet model edit`.",
      exitCode: 2,
    });
  }
  const url = proxy.includes("://") ? proxy : `http://${proxy}`;
  if (URL.canParse(url)) return url;
  // It may hold a password, so it is not repeated.
  throw new FleetError("The proxy is not a valid address.", { hint: "Write it as HOST:PORT or a URL.", exitCode: 2 });
}

/** Sets both upper and lower case. Programs differ in which they prefer, so an inherited variable could win. */
export function proxyVariables(proxy: string | undefined, own: Record<string, string>): Record<string, string> {
  const entries = ["HTTP_PROXY", "HTTPS_PROXY"].flatMap((name) => {
    const value = own[name] ?? own[name.toLowerCase()] ?? proxy;
    return value === undefined ? [] : [name, name.toLowerCase()].map((spelling) => [spelling, value]);
  });
  return Object.fromEntries(entries);
}
