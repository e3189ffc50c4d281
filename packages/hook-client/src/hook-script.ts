import type { Adapter, HookEvent } from "@fleet/adapters";
import { INBOX_FORMAT, INBOX_PROBES, INBOX_SLOTS } from "@fleet/journal";
import { LIMITS } from "@fleet/protocol";
import { TERMINAL_VARIABLES } from "@fleet/protocol/internal";
import { shellQuote } from "@fleet/system";

// A little over the limit, so that the collector can tell an oversized input from a cut one. Blocks of 512 bytes.
const FILE_BLOCKS = LIMITS.hookInputBytes / 512 + 128;

const UNCOLLECTED = { days: 7, kilobytes: 32 * 1024 };

/** What goes in an agent's settings. It never changes between releases, and is harmless once fleet is gone. */
export function hookCommand(script: string, tool: string, event: string): string {
  // Some agents look for `$NAME` in a command themselves, with no regard for quotes.
  const path = shellQuote(script).replaceAll("$", () => "$''");
  return `[ -x ${path} ] && exec ${path} ${tool} ${event}; cat >/dev/null`;
}

/** The variables that a hook passes on. Never a wildcard: the environment holds API keys. */
export function passedVariables(adapters: readonly Adapter[]): string[] {
  const own = adapters.flatMap((adapter) => adapter.variables ?? []);
  return [
    ...new Set([
      "HOME",
      "FLEET_MODEL_NAME",
      "FLEET_MODEL_TOOL",
      "FLEET_SESSION_ID",
      "FLEET_RUN_ID",
      "FLEET_LAUNCH_ID",
      ...TERMINAL_VARIABLES,
      ...own,
    ]),
  ];
}

const headerFields = (adapters: readonly Adapter[]): string =>
  passedVariables(adapters)
    .map((name) => `"${name}=$${name}"`)
    .join(" ");

function holdRules({ name: tool, hooks, answers }: Adapter): string[] {
  if (!answers?.hook) return [];
  const rule = `${answers.hook.alwaysHidesPrompt ? "observed && " : ""}hold && wake && exit 0`;
  return (hooks?.events ?? []).flatMap(({ name, role }) => (role === "request" ? `  ${tool}:${name}) ${rule} ;;` : []));
}

const turnEvents = ({ name: tool, hooks }: Adapter): string[] =>
  (hooks?.events ?? []).flatMap(({ name, role }) => (role === "turn" ? `${tool}:${name}` : []));

function wakeRule(tool: string, { name, role, asksWith }: HookEvent): string[] {
  if (role) return [`  ${tool}:${name}) wake ;;`];
  const patterns = asksWith?.map((word) => `-e ${shellQuote(`"${word}"`)}`).join(" ");
  return patterns ? [`  ${tool}:${name}) wake ${patterns} ;;`] : [];
}

/** The text of `hooks/hook`. Only `cat` costs a process, and it is spared loading a locale. All else is built in. */
export function hookScript(adapters: readonly Adapter[], node: string): string {
  const rules = adapters.flatMap(({ name, hooks }) => hooks?.events.flatMap((event) => wakeRule(name, event)) ?? []);
  const otherAgents = adapters.flatMap(({ name, recognizes }) => (recognizes ? name : [])).join(" ");
  return `#!/bin/sh
# Written by fleet, which replaces it on an upgrade. Usage: hook TOOL [EVENT [AGENT_PID]]
# Whatever fails, it prints nothing, drains stdin and exits 0: some agents refuse the tool call otherwise.
exec 2>/dev/null
umask 077
set +eu -C
tool=$1 event=$2 agent=\${3:-$PPID} home=\${0%/hooks/*} node=${shellQuote(node)}
PATH=\${PATH:+$PATH:}/usr/bin:/bin

proc=/proc
[ "$FLEET_PROCESS_SOURCE" != ps ] && [ -d /proc/self ] || proc=
# Pids count only in their own namespace, which is named by when its first process started.
space=
if [ "$proc" ] && read -r stat </proc/1/stat; then
  set -- \${stat##*) }
  space=\${20}
  [ /proc/self -ef "/proc/$$" ] || space=unknown
fi

# An agent ends the same way whether its user quits it or its tmux server dies. Only now can the two be told apart.
tmux=
server=\${TMUX%,*}
server=\${server##*,}
# A server that is killed closes its panes one by one, and then stays until its clients have gone.
is_gone() {
  kill -0 "$server" || return 0
  [ "$proc" ] || return 1
  read -r stat <"/proc/$server/stat" && [ -z "\${stat##*) Z *}" ] && return
  for file in "/proc/$server/fd/"*; do [ "$file" -ef /dev/ptmx ] && return 1; done
  [ -L "$file" ]
}
has_lost_terminal() {
  [ "$proc" ] && [ -c "/proc/$agent/fd/0" ] || return 1
  for file in /dev/pts/* /dev/null /dev/tty; do [ "/proc/$agent/fd/0" -ef "$file" ] && return 1; done
  return 0
}
# Where the agent's own pane has closed, nobody waits for it, so the other panes get a moment to follow.
case $server:$event in
  ?*:*[Ss]essionEnd) has_lost_terminal && for _ in 1 2 3 4 5 6 7; do is_gone && break; sleep 0.1; done ;;
esac
# The look at the server costs a tenth of a hook, so events that can't end a session go without it.
case $tool:$event in
  ${[...adapters.flatMap(turnEvents), "*:"].join(" | ")}) [ "$server" ] && is_gone && tmux=gone ;;
esac

# A fixed number of slots keeps the inbox bounded when nothing collects it.
record() {
  [ -d "$home/inbox" ] || mkdir "$home/inbox"
  probes=0
  while [ -w "$home/inbox" ] && [ $probes -lt ${INBOX_PROBES} ]; do
    file=$home/inbox/$((($$ + probes) % ${INBOX_SLOTS}))
    probes=$((probes + 1))
    [ ! -e "$file" ] && command exec 3>"$file" || continue
    (
      trap '' XFSZ
      # The bash of macOS counts in blocks of twice the size.
      case $BASH_VERSION in 3.*) ulimit -f ${FILE_BLOCKS / 2} ;; *) ulimit -f ${FILE_BLOCKS} ;; esac
      printf '%s\\0' ${INBOX_FORMAT} "tool=$tool" "event=$event" "ppid=$agent" "pid=$$" "space=$space" "tmux=$tmux" ${headerFields(adapters)} ''
      export LC_ALL=C
      exec cat
    ) >&3
    return
  done
  return 1
}

# The file holds a pid and its start, which on Linux ends in the tick count that /proc shows.
observed() {
  read -r pid start <"$home/observer.pid" && kill -0 "$pid" || return
  [ "$proc" ] && [ "$start" ] && read -r stat <"/proc/$pid/stat" || { unchecked=$pid; return 0; }
  case $stat in *") Z "*) return 1 ;; *" \${start#*.} "*) return 0 ;; esac
  return 1
}

# With no Node nothing collects the inbox, whose files have the whole output of tools. Only the newest stay.
trim() {
  cd "$home/inbox" || return
  find . -type f -mtime +${UNCOLLECTED.days - 1} -exec rm -f {} +
  ls -1kst | awk 'NR > 1 && (total += $1) > ${UNCOLLECTED.kilobytes} { print $2 }' | xargs rm -f --
}

# With no observer, a detached client collects the inbox and alerts. Arguments are words that the input must hold.
wake() {
  unchecked=
  observed && [ -z "$unchecked" ] && return
  (
    trap '' HUP INT TERM
    [ $# = 0 ] || grep -qF "$@" "$file" || exit
    # Without /proc it takes ps to tell whether the pid has been reused. The agent doesn't wait for that.
    [ "$unchecked" ] && case $(ps -ww -o command= -p "$unchecked") in */observer.js | *" observer run") exit ;; esac
    unset NODE_OPTIONS
    [ -x "$node" ] || { node=node; node -e 'process.getBuiltinModule("fs")' || { trim; exit; }; }
    command -v setsid && exec setsid "$node" "$home/hooks/clients/$tool.cjs" collect "$home" ${otherAgents}
    exec "$node" "$home/hooks/clients/$tool.cjs" collect "$home" ${otherAgents}
  ) </dev/null >/dev/null 3>&- &
}

# A request that fleet may answer goes straight to a client. One that can't start leaves the input to be recorded.
hold() {
  # The agent's plugin runs this hook again once the user's own hooks have had their turn.
  [ "$FLEET_ASKS_LAST" = 1 ] && cat >/dev/null && exit 0
  unset NODE_OPTIONS
  [ -x "$node" ] || node=node
  "$node" "$home/hooks/clients/$tool.cjs" hold "$home" "$event" "$agent"
}

case $tool:$event in
${adapters.flatMap(holdRules).join("\n")}
esac
record || cat >/dev/null
case $tool:$event in
${rules.join("\n")}
  *:) wake ;;
  *) [ $probes -lt 64 ] || wake ;;
esac
exit 0
`;
}
