import { shellQuote } from "@fleet/system";
import type { Launch } from "../launch/plan.js";
import { TAB_PID_FILE } from "../launch/private-files.js";

export const SCRIPT_FILE = ".start";
/** Has the agent's exit code, if it has failed. */
export const FAILURE_FILE = ".failed";

/** Shell patterns for the variables that describe a terminal. The new tab keeps its own, and gets all others from the caller. */
const OF_TERMINAL = [
  ...[
    "TERM",
    "TERM_*",
    "TERMINFO",
    "COLORTERM",
    "COLORFGBG",
    "COLUMNS",
    "LINES",
    "WINDOWID",
    "GPG_TTY",
    "LC_TERMINAL*",
  ],
  ...["TMUX", "TMUX_PANE", "ZELLIJ", "ZELLIJ_SESSION_NAME", "ZELLIJ_PANE_ID", "KITTY_*", "WEZTERM_*", "ITERM_*"],
  ...["PWD", "OLDPWD", "SHLVL", "_"],
];
const isOfTerminal = (name: string): boolean =>
  OF_TERMINAL.some((pattern) => (pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern));

/**
 * The script that a new tab runs. It is a private file so that no key or prompt is in a terminal's command line, and a
 * shell's so that nothing of fleet's stays running. Every value in it is quoted.
 */
export function tabScript({ program, args, cwd, env, privateFolder, files }: Launch): string {
  const variables = Object.entries(env).filter(
    ([name, value]) => value !== undefined && /^[A-Za-z_]\w*$/.test(name) && !isOfTerminal(name),
  );
  return `fleet_folder=${shellQuote(privateFolder)}
(umask 077; echo $$ >"$fleet_folder/${TAB_PID_FILE}")
rm -f "$fleet_folder/${SCRIPT_FILE}"
# The pipe closes however this shell ends. A trap would keep the terminal's hangup from the agent.
if mkfifo -m 600 "$fleet_folder/.running"; then
  (trap '' HUP INT TERM; cat "$fleet_folder/.running"; rm -rf "$fleet_folder") </dev/null >/dev/null 2>&1 &
  exec 9>"$fleet_folder/.running"
fi

set -mf
(
  for fleet_name in $(awk 'BEGIN { for (name in ENVIRON) if (name ~ /^[A-Za-z_][A-Za-z0-9_]*$/) print name }'); do
    case $fleet_name in ${OF_TERMINAL.join("|")}) ;; *) command unset "$fleet_name" 2>/dev/null ;; esac
  done
${variables.map(([name, value]) => `  command export ${shellQuote(`${name}=${value}`)} 2>/dev/null`).join("\n")}
  cd ${shellQuote(cwd)} && exec ${[program, ...args].map(shellQuote).join(" ")}
) 9>&-
fleet_code=$?
# After Ctrl-Z there is no prompt to go back to. The numbers are those of Linux and macOS.
while [ $fleet_code -ge 145 ] && [ $fleet_code -le 148 ]; do
  fg >/dev/null
  fleet_code=$?
done

${Object.keys(files)
  .map((name) => `rm -f "$fleet_folder"/${shellQuote(name)}\n`)
  .join("")}if [ $fleet_code -gt 0 ] && [ $fleet_code -lt 128 ]; then
  echo $fleet_code >"$fleet_folder/${FAILURE_FILE}"
  printf '\\nThe agent ended with code %s. Enter closes this tab.' $fleet_code
  read -r fleet_line
# tmux ends with its last pane. If it did so at once, the agent would seem to have gone down with it.
elif [ "$TMUX" ] && [ "$(tmux list-panes -a -F x 2>/dev/null)" = x ]; then
  sleep 3
fi
`;
}
