import { join } from "node:path";
import type { PluginSetup } from "../../channel.js";
import { folder } from "./hooks.js";

// A call is noted in memory, and written to the inbox a moment later with those that follow it. So it starts no
// process, waits for no file, and needs no observer.
const calls = `
const BATCH_MS = 150;
const INBOX_FILES = 4096;
const LONGEST_TEXT = 4000;
const batch = { events: [], count: 0, writing: Promise.resolve() };
const running = new Map();
const failedCalls = new Set();
const refusers = new Set();
const leftRunning = [];
const cut = (_key, value) => (typeof value === "string" && value.length > LONGEST_TEXT ? value.slice(0, LONGEST_TEXT) + "…" : value);

async function write($, events) {
  // Writing would create fleet's folder again after the user has removed it.
  if (!(await $.fs.exists(FLEET_HOME + "/hooks/hook"))) return;
  const input = JSON.stringify({ hook_event_name: "Batch", session_id: await $.session.id(), events }, cut);
  await $.fs.write(FLEET_HOME + "/inbox/" + PLUGIN_ID + "-" + (batch.count++ % INBOX_FILES), INBOX_HEADER + input);
}

function flush($) {
  const events = batch.events.splice(0);
  if (events.length > 0) batch.writing = batch.writing.then(() => write($, events)).catch(() => {});
  return batch.writing;
}

function note($, hook_event_name, fields) {
  if (batch.events.push({ hook_event_name, ...fields, at: Date.now() }) === 1) $.clock.after(BATCH_MS, () => flush($));
}

async function reportCall($, e, next) {
  if (next.origin?.plugin === "fleet") return next(e);
  const { tool: tool_name, tool_use_id, agentId: agent_id, ...tool_input } = e;
  const call = { tool_name, tool_use_id, agent_id, tool_input };
  running.set(tool_use_id, agent_id);
  note($, "PreToolUse", call);
  let done;
  try {
    return (done = await next(e));
  } finally {
    running.delete(tool_use_id);
    if (done?.result?.backgroundedByTurnAbort) leftRunning.push(done.result.backgroundTaskId);
    else if (failedCalls.delete(tool_use_id)) note($, "PostToolUseFailure", call);
    else if (done && !done.isError && done.deny === undefined) note($, "PostToolUse", call);
    else refusers.add(agent_id);
    if (![...running.values()].includes(agent_id) && refusers.delete(agent_id)) note($, "PostToolBatch", { agent_id });
  }
}

// The hook of the same event comes next, and must find the calls before it.
async function flushFirst($, e, next) {
  await flush($);
  return next(e);
}
`;

// Claude Code takes no hook's decision until all have ended, so a hook that waits for the user would hold up one that
// approves. The mod therefore lets the other hooks run first, and runs fleet's only if they have not decided.
const requests = `
let hookRounds = 0;

async function askOthers($, e, next) {
  if (hookRounds++ === 0) await $.env.set("FLEET_ASKS_LAST", "1");
  try {
    return await next(e);
  } finally {
    if (--hookRounds === 0) await $.env.set("FLEET_ASKS_LAST", undefined);
  }
}

async function askFleet($, e) {
  const argv = [FLEET_HOME + "/hooks/hook", TOOL, e.hook_event_name];
  let output = "";
  for await (const { stream, text } of $.process.spawn({ argv, input: JSON.stringify(e), env: { FLEET_ASKS_LAST: "now" } }))
    if (stream === "stdout") output += text;
  return output ? JSON.parse(output).hookSpecificOutput.decision : undefined;
}

async function askLast($, e, next) {
  await flush($);
  const others = await askOthers($, e, next);
  if (others.decision || others.block !== undefined || others.preventContinuation) return others;
  const decision = await askFleet($, e).catch(() => undefined);
  return decision ? { ...others, decision } : others;
}
`;

const orders = String.raw`
const STEER_ENTERS_MS = 500;
const TURN_ENDS_MS = 3000;
let turnId;
let link;

async function submit($, text, wait) {
  const { drop } = await $.prompt.submit({ text, asUser: true, wait });
  if (drop === undefined) return;
  const isGuard = /was stopped/.test(drop);
  throw new Error(isGuard ? "You pressed Esc in Claude Code, which takes no prompt from outside until you send one there." : "Claude Code refused it: " + drop);
}

async function interrupt($) {
  if (!turnId) throw new Error("Its own turn is over. Only its background work goes on, which fleet can't stop.");
  const aborted = turnId;
  leftRunning.length = 0;
  await $.turn.abort({ turnId });
  for (const until = Date.now() + TURN_ENDS_MS; turnId === aborted && Date.now() < until; ) await $.clock.sleep(10);
  // An abort moves a running command to the background, where its end would begin another turn.
  const stops = await Promise.allSettled(leftRunning.splice(0).map((task_id) => $.tool.call({ tool: "TaskStop", task_id })));
  if (stops.some(({ value }) => !value || value.isError || value.deny !== undefined)) return "Its command goes on in the background.";
}

async function runCommand($, text) {
  const [, command, args] = /^\/(\S+)\s*(.*)$/s.exec(text);
  await $.command.run({ command, args });
}

function listen($) {
  const io = {
    read: (file) => $.fs.read(file),
    post: async (socketPath, path, body) => (await $.http.fetch("http://fleet" + path, { socketPath, method: "POST", body, timeoutMs: 600000 })).text,
    sleep: (milliseconds) => $.clock.sleep(milliseconds),
  };
  const orders = {
    prompt: ({ text }) => submit($, text, true),
    steer: ({ text }) => Promise.race([submit($, text, false), $.clock.sleep(STEER_ENTERS_MS)]),
    command: ({ text }) => runCommand($, text),
    interrupt: () => interrupt($),
  };
  return takeOrders({ session: () => $.session.id(), orders }, io);
}
`;

const register = `
export function register(on) {
  on("session.start", async ($, e, next) => {
    const started = await next(e);
    // An open request would keep a headless run from ending.
    if (e.isInteractive) link ??= listen($);
    return started;
  });
  on("classic.SessionStart", async ($, e, next) => {
    const started = await next(e);
    link?.moved();
    return started;
  });
  on("turn.start", ($, e, next) => {
    if (e.agentId === undefined) turnId = e.turnId;
    return next(e);
  });
  on("turn.complete", async ($, e, next) => {
    if (e.agentId !== undefined) return next(e);
    turnId = undefined;
    await flush($);
    return next(e);
  });
  on("session.measure", ($, e, next) => {
    const { context, cost, rateLimits } = e;
    if (context?.tokens > 0 || rateLimits?.length > 0) note($, "Measure", { measure: { context, cost, rateLimits } });
    return next(e);
  });
  on("tool.call", ($, e, next) => reportCall($, e, next));
  on("classic.PostToolUseFailure", ($, e, next) => {
    if (running.has(e.tool_use_id)) failedCalls.add(e.tool_use_id);
    return next(e);
  });
  on("classic.PermissionRequest", ($, e, next) => askLast($, e, next));
${["Elicitation", "SubagentStart", "SubagentStop", "Stop", "StopFailure", "Interrupt", "SessionEnd"]
  .map((event) => `  on("classic.${event}", ($, e, next) => flushFirst($, e, next));`)
  .join("\n")}
}
`;

export const plugin: PluginSetup = {
  folder: (place) => join(folder(place), "skills", "fleet-mod"),
  module: "hooks/register.js",
  source: calls + requests + orders + register,
  withoutNode: true,
  manifests: {
    ".claude-plugin/plugin.json": { name: "fleet", version: "1.0.0", description: "Connects this session to fleet" },
    "hooks/hooks.json": { modules: ["./register.js"] },
  },
  since: "2.1.358",
};
