import type { Adapter } from "./adapter.js";

const holds = (argv: readonly string[], args: readonly string[] | undefined): boolean =>
  args?.every((word) => argv.includes(word)) ?? false;

/** Whether a process was started to resume this session. Some agents don't report that before their next prompt. */
export const isResuming = ({ opening }: Adapter, argv: readonly string[], sessionId: string): boolean =>
  holds(argv, opening?.resume?.(sessionId)) && !holds(argv, opening?.fork?.(sessionId));
