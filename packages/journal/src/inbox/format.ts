// An inbox file is a header of NUL-ended fields, an empty field, and then the hook's input. NUL is the one character
// that no variable can hold.

export const INBOX_FORMAT = "fleet-inbox-1";
/** In place of an adapter's name: the input is a canonical event. */
export const CANONICAL = "*";

export interface InboxHeader {
  tool: string;
  event?: string;
  /** The id that the hook client gave the request. The observer may already know the request by this id. */
  request?: string;
  /** The agent's process. */
  ppid: number | null;
  /** The process that wrote the file. */
  pid: number | null;
  /** The pid namespace in which those two count. */
  space?: string;
  /** `gone` if the tmux server that its variables name had ended. */
  tmux?: string;
  env: Record<string, string>;
}

const toPid = (text: string | undefined): number | null => (/^[1-9]\d{0,8}$/.test(text ?? "") ? Number(text) : null);

/** Undefined while the header is incomplete, and for a file of any other kind. */
export function parseInboxFile(bytes: Buffer): { header: InboxHeader; input: Buffer } | undefined {
  const end = bytes.indexOf("\0\0");
  const [format, ...fields] = bytes.toString("utf8", 0, Math.max(0, end)).split("\0");
  if (format !== INBOX_FORMAT) return undefined;
  const pairs = fields.map((field) => /^(\w+)=(.+)$/s.exec(field)?.slice(1, 3)).filter((pair) => pair !== undefined);
  const { tool, event, request, ppid, pid, space, tmux, ...env } = Object.fromEntries(pairs) as Record<string, string>;
  return {
    header: { tool: tool ?? "", event, request, ppid: toPid(ppid), pid: toPid(pid), space, tmux, env },
    input: bytes.subarray(end + 2),
  };
}

export function formatInboxFile({ env, ...own }: InboxHeader, input: string | Buffer): Buffer {
  const fields = Object.entries({ ...env, ...own }).map(([name, value]) => `${name}=${value ?? ""}`);
  return Buffer.concat([Buffer.from(`${[INBOX_FORMAT, ...fields].join("\0")}\0\0`), Buffer.from(input)]);
}

/** The inbox has this many file names, so that it stays bounded when nothing collects it. */
export const INBOX_SLOTS = 16_384;
/** How many of them a writer tries before it gives up. */
export const INBOX_PROBES = 512;
