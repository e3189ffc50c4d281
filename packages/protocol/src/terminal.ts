import * as z from "zod";

export const Terminal = z.object({ kind: z.string(), id: z.string(), label: z.string() });
export type Terminal = z.infer<typeof Terminal>;

/** The variables that lead back to a session's terminal. Listed by name, because the environment also holds keys. */
export const TERMINAL_VARIABLES = [
  "TMUX",
  "TMUX_PANE",
  "ZELLIJ_SESSION_NAME",
  "ZELLIJ_PANE_ID",
  "KITTY_WINDOW_ID",
  "KITTY_LISTEN_ON",
  "WEZTERM_PANE",
  "WEZTERM_UNIX_SOCKET",
  "ITERM_SESSION_ID",
  "TERM_PROGRAM",
  "CURSOR_TRACE_ID",
  "__CFBundleIdentifier",
  "WARP_FOCUS_URL",
  "WINDOWID",
  "DISPLAY",
] as const;
