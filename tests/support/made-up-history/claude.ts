import type { Billed, Writer } from "./chance.js";

const usageOf = ({ input, cacheRead, cacheWrite, output }: Billed) => ({
  input_tokens: input,
  cache_creation_input_tokens: cacheWrite,
  cache_read_input_tokens: cacheRead,
  output_tokens: output,
});

/** Writes a session of Claude Code with a subagent, a compaction, a rewind and perhaps a fork. Returns its id. */
export function writeClaudeSession(
  { chance, bill, save, now }: Writer,
  cwd: string,
  turns: number,
  lastPrompt?: string,
) {
  const folder = `.claude/projects/${cwd.replace(/\W/g, "-")}`;

  function thread(sessionId: string, rows = [], isSidechain = false) {
    const add = (row: object, parentUuid = rows.findLast(({ uuid }) => uuid)?.uuid ?? null) =>
      rows.push({
        parentUuid,
        isSidechain,
        ...row,
        uuid: chance.uuid(),
        timestamp: now(),
        cwd,
        sessionId,
        version: "2.1.358",
        gitBranch: "main",
      });
    function respond(...blocks: object[]) {
      const [usage, id] = [usageOf(bill("claude", true)), `msg_${chance.hex(24)}`];
      for (const block of blocks) {
        // Every row repeats the usage, and an early one may have an unfinished count.
        const sofar = block !== blocks.at(-1) && chance.oneIn(3) ? { ...usage, output_tokens: 1 } : usage;
        const message = { id, role: "assistant", model: "claude-sonnet-4-6", content: [block], usage: sofar };
        add({ message, requestId: `req_${id}`, type: "assistant" });
      }
    }
    function turn(prompt = chance.text(700), after?: string) {
      add({ type: "user", message: { role: "user", content: prompt } }, after);
      rows.push({ type: "api-request-blob", message: { role: "user", content: prompt } });
      for (let calls = chance.between(0, 6); calls > 0; calls--) {
        const [id, stdout] = [`toolu_${chance.hex(24)}`, chance.text(20_000)];
        respond(
          { type: "text", text: chance.text(600) },
          { type: "tool_use", id, name: "Bash", input: { command: "npm test" } },
        );
        add({
          type: "user",
          message: { role: "user", content: [{ tool_use_id: id, type: "tool_result", content: stdout }] },
          toolUseResult: { stdout },
        });
      }
      respond({ type: "text", text: chance.text(1500) });
    }
    return { rows, add, turn };
  }

  const id = chance.uuid();
  const main = thread(id);
  main.add({
    attachment: { type: "prompt_snapshot", systemPrompt: `Hidden instructions. ${chance.text(90_000)}` },
    type: "attachment",
  });
  main.turn();
  const branchPoint = main.rows.at(-1).uuid;
  main.turn();
  main.turn(undefined, branchPoint);
  for (let count = 0; count < turns; count++) main.turn();
  if (chance.oneIn(3)) {
    const helper = thread(id, [], true);
    helper.turn();
    save(`${folder}/${id}/subagents/agent-a${chance.hex(16)}.jsonl`, helper.rows);
    const came = { requestId: `req_${chance.hex(24)}`, usage: usageOf(bill("claude", true)) };
    save(`${folder}/${id}/subagents/model-calls/calls.jsonl.record`, [
      { attachment: { type: "model_call", came }, type: "attachment", uuid: chance.uuid(), timestamp: now() },
    ]);
  }
  const copies = chance.oneIn(4) ? structuredClone(main.rows.slice(-40)) : undefined;
  main.turn(lastPrompt);
  save(
    `${folder}/${id}.jsonl`,
    [...main.rows, { type: "ai-title", aiTitle: chance.text(30), sessionId: id }],
    chance.oneIn(8) ? '{"type":"us' : "",
  );
  if (copies) {
    const fork = thread(chance.uuid(), copies);
    // A message that was kept across a compaction is copied with no usage.
    copies.findLast(({ type }) => type === "assistant").message.usage = usageOf({
      input: 0,
      cacheRead: 0,
      cacheWrite: 0,
      output: 0,
    });
    fork.turn();
    save(`${folder}/${fork.rows.at(-1).sessionId}.jsonl`, fork.rows);
  }
  return id;
}
