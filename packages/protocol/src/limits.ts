export const LIMITS = {
  hookInputBytes: 32 * 1024 * 1024,
  lineBytes: 4 * 1024 * 1024,
  nesting: 64,
  /** The most keys and values in one JSON text: as many as a line can hold. Parsed, each takes 20 times its bytes. */
  values: 2 * 1024 * 1024,
  lastMessageLength: 500,
} as const;

export const TITLE_LENGTH = 80;

/** The `v` of each call on control.sock. */
export const CONTROL_VERSION = 1;

/** An observer that takes longer over a simple call counts as stuck. */
export const ANSWER_MS = 2000;

/** How often a plugin looks for an observer while none runs. */
export const PLUGIN_RETRY_MS = 2000;

/** How long a client waits for an answer, a prompt or an interrupt to take effect. */
export const ACT_DEADLINE_MS = 30_000;
