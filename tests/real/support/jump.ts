import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { CLI, fleet } from "../../support/cli.js";
import { installHookScript } from "../../support/hooks.js";
import { startObserver } from "../../support/observer.js";
import { takeOnEnvironment, testHome } from "../../support/test-home.js";
import { until } from "../../support/until.js";
import { createTmux } from "./tmux.js";

/**
 * A home with an observer and two commands: `fleet`, and `agent NAME EVENT`, which fires that hook from wherever it is
 * run and then stays. This process takes on the home's environment, for the calls that are made to the library.
 */
export async function jumpStage() {
  const scratch = testHome();
  const { launcher } = installHookScript(scratch);
  const observer = await startObserver(scratch);
  const input = '{"session_id":"%s","cwd":"/projects/%s","hook_event_name":"%s","tool_name":"Bash"}';
  scratch.program(
    "agent",
    `printf '${input}' "$1" "$1" "$2" | '${launcher}' claude "$2" $$\nwhile read -r line; do :; done`,
  );
  scratch.program("fleet", `exec node '${CLI}' "$@"`);
  takeOnEnvironment(scratch.env);

  let servers = 0;
  return {
    scratch,
    observer,
    jump: (...args: string[]) => fleet(scratch, ["jump", ...args]),
    exec: (program: string, ...args: string[]) =>
      execFileSync(program, args, { env: scratch.env, encoding: "utf8" }).trim(),
    async session(name: string) {
      await until(name, async () => (await observer.list()).some(({ sessionId }) => sessionId === name));
      return observer.call("show", { session: `claude:${name}` });
    },
    /** Another tmux server each time. */
    newTmux() {
      const root = join(scratch.root, `server-${servers++}`);
      mkdirSync(root);
      const server = createTmux({ ...scratch, root });
      const clientPanes = () => server.command("list-clients", "-F", "#{pane_id}");
      return { ...server, clientPanes, attach: ["tmux", "-u", "-S", server.socket, "attach"] };
    },
  };
}

/** Runs a command as in a terminal that fleet doesn't know. */
export const UNKNOWN_TERMINAL = ["env", "-u", "TMUX", "-u", "TMUX_PANE", "-u", "TERM_PROGRAM"];
