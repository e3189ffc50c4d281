import { installHookScript } from "./hooks.js";
import { startObserver, type TestObserver } from "./observer.js";
import type { Scratch } from "./scratch.js";
import { standIn } from "./stand-in.js";
import { until } from "./until.js";

export const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command } });

export const writeConfig = (scratch: Scratch, config: object) =>
  scratch.write(".config/claude-code-fleet/config.json", JSON.stringify(config));

export const openRequests = async (observer: TestObserver) =>
  (await observer.list()).flatMap((session) =>
    session.requests.map((request) => ({ ...request, session: session.id })),
  );

/** What a hook printed as its decision; undefined if it kept silent. */
export function decisionOf({ code, stdout, stderr }) {
  if (code !== 0 || stderr !== "") throw new Error(`The hook exited with ${code}: ${stderr}`);
  return stdout === "" ? undefined : JSON.parse(stdout).hookSpecificOutput.decision;
}

/** An observer, and a stand-in agent whose requests go through the installed launcher. */
export async function askingAgent(scratch: Scratch, tool = "claude") {
  installHookScript(scratch);
  const observer = await startObserver(scratch);
  const agent = standIn(scratch, tool);
  let calls = 0;

  /** Resolves once the request is held. `decision` settles when its hook ends. */
  async function ask(fields: object) {
    const known = (await openRequests(observer)).map(({ id }) => id);
    const call = { ...fields, tool_use_id: `call-${++calls}` };
    await agent.fire("PreToolUse", call);
    const decision = agent.hook("PermissionRequest", fields).then(decisionOf);
    const isNew = ({ id, answerable }) => answerable && !known.includes(id);
    const { id, session } = await until("the request to be held", async () =>
      (await openRequests(observer)).find(isNew),
    );
    return { id, session, decision, finish: () => agent.fire("PostToolUse", call) };
  }
  return { observer, agent, ask };
}
