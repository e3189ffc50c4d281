/** Matches a shell word or JSON string, with spaces if quoted. A summary may be cut before the closing quote. */
const VALUE = String.raw`(?:\\?"[^"]*"?|'[^']*'?|[^\s"']+)`;
const NAME = "(?:key|token|secret|passw(?:or)?d|passphrase|credential|(?<![a-z])(?:pass|pwd?|auth|pin)(?![a-z]))";
/** Within one command, so that the next command's flags are left alone. */
const flagOf = (programs: string, flag: string): string => String.raw`\b(?:${programs})\b[^|;&↵]*? ${flag}`;

/** What stands before a secret. */
const LEADS = [
  String.raw`\b(?:bearer|basic) `,
  "authorization: ?token ",
  "cookie: ?",
  String.raw`${NAME}[\w-]*\\?["']? ?[=:] ?`,
  String.raw`(?:(?:key|token|secret|password)\w*|--?${NAME}[\w-]*|identified by) `,
  String.raw` (?:-[a-z]*u ?|--(?:proxy-)?user[ =])["']?[^\s:"']*:`,
  flagOf(String.raw`mysql\w*|mariadb\w*|7za?|(?:un)?rar`, "-p(?=\\S)"),
  flagOf(String.raw`sshpass|login|mongo\w*|(?:un)?zip|sqlcmd`, "-p ?"),
  flagOf("redis-cli", "-a "),
  flagOf(String.raw`ldap\w+`, "-w "),
];

const ANNOUNCED = LEADS.map((lead) => new RegExp(`(${lead})${VALUE}`, "gi"));
/** A password in a URL, and any long run without a break. */
const UNANNOUNCED = /(?<=:\/\/)[^\s/]+(?=@)|[\w+=-]{28,}/g;

/** Hides what looks like a password or a key. It is a best effort: a secret in any other form goes through. */
export const maskSecrets = (text: string): string =>
  ANNOUNCED.reduce((masked, pattern) => masked.replace(pattern, "$1…"), text).replace(UNANNOUNCED, "…");
