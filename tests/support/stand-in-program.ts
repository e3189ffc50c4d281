import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installHookScript } from "./hooks.js";
import type { Scratch } from "./scratch.js";

/**
 * Puts a `claude` on the PATH that notes how it was started, reports one turn, and stays. With `FAIL` set it ends with that
 * code, and with `LEAVE` it ends at once.
 */
export function installStandIn(scratch: Scratch) {
  const { launcher } = installHookScript(scratch);
  const log = join(scratch.root, "starts");
  const note = "JSON.stringify({ cwd: process.cwd(), args: process.argv.slice(2), env: process.env })";
  const script = `#!/bin/bash
[ "$1" = --version ] && exit
node -p '${note}' -- agent "$@" >>'${log}'
[ "$FAIL" ] && echo "Something is wrong" && exit "$FAIL"
id=s$$-session
for ((at = 1; at < $#; at++)); do [ "\${!at}" = --resume ] && next=$((at + 1)) && id=\${!next}; done
fire() { printf '{"session_id":"%s","cwd":"%s","hook_event_name":"%s","prompt":"Work"}' "$id" "$PWD" $1 | '${launcher}' claude $1 $$; }
fire SessionStart; fire UserPromptSubmit; fire Stop
[ "$LEAVE" ] && fire SessionEnd && exit
exec -a claude cat
`;
  writeFileSync(join(scratch.bin, "claude"), script, { mode: 0o755 });
  return () =>
    existsSync(log)
      ? readFileSync(log, "utf8")
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
}
