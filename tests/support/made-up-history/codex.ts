import type { Writer } from "./chance.js";

const FIELDS = ["input_tokens", "cached_input_tokens", "output_tokens", "total_tokens"];

/** Writes a thread of Codex, in today's format or the older one, with perhaps a fork and a subagent. */
export function writeCodexSession({ chance, bill, save, now }: Writer, cwd: string, turns: number) {
  const isOlder = chance.oneIn(4);

  function thread(meta: object, inherited = Object.fromEntries(FIELDS.map((field) => [field, 0]))) {
    const [id, rows, startedAt, total] = [chance.uuid(), [], now(), { ...inherited }];
    const add = (type: string, payload: object) => rows.push({ timestamp: now(), type, payload });
    const say = (type: string, older: string, text: string) =>
      add(
        "event_msg",
        isOlder
          ? { type: older, message: text }
          : { type: "item_completed", item: { type, content: [{ type: "text", text }] } },
      );
    const base_instructions = { text: `Hidden instructions. ${chance.text(40_000)}` };
    add("session_meta", { id, cwd, ...meta, base_instructions, history_mode: isOlder ? "legacy" : "paginated" });
    function request() {
      const { input, cacheRead, output } = bill("codex", false);
      const usage = {
        input_tokens: input + cacheRead,
        cached_input_tokens: cacheRead,
        output_tokens: output,
        total_tokens: input + cacheRead + output,
      };
      for (const field of FIELDS) total[field] += usage[field];
      if (!isOlder)
        add("token_usage_record", { response_id: `resp_${chance.hex(32)}`, usage, thread_token_usage: { ...total } });
      const info = { total_token_usage: { ...total }, last_token_usage: usage, model_context_window: 258_400 };
      for (let times = chance.oneIn(5) ? 2 : 1; times > 0; times--) add("event_msg", { type: "token_count", info });
    }
    function turn() {
      add("turn_context", { cwd, model: "gpt-5.5" });
      say("UserMessage", "user_message", chance.text(700));
      for (let calls = chance.between(0, 6); calls > 0; calls--) {
        const output = chance.text(20_000);
        request();
        if (!isOlder)
          add("event_msg", { type: "item_completed", item: { type: "CommandExecution", aggregated_output: output } });
        add("response_item", { type: "function_call_output", call_id: chance.hex(8), output });
      }
      say("AgentMessage", "agent_message", chance.text(1500));
      request();
    }
    const folder = chance.oneIn(10) ? "archived_sessions" : `sessions/${startedAt.slice(0, 10).replaceAll("-", "/")}`;
    const finish = () =>
      save(`.codex/${folder}/rollout-${startedAt.slice(0, 19).replaceAll(":", "-")}-${id}.jsonl`, rows);
    return { id, rows, total, turn, finish };
  }

  const main = thread({});
  for (let count = 0; count <= turns; count++) main.turn();
  main.finish();
  if (chance.oneIn(4)) {
    // A fork inherits the running total. An older one also copies every row, with a new time.
    const fork = thread({ forked_from_id: main.id }, main.total);
    if (isOlder) fork.rows.push(...main.rows.map((row) => ({ ...row, timestamp: fork.rows[0].timestamp })));
    fork.turn();
    fork.finish();
  }
  if (chance.oneIn(4)) {
    const helper = thread({ parent_thread_id: main.id });
    helper.turn();
    helper.finish();
  }
}
