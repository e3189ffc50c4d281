import { appendFileSync } from "node:fs";
import { installHookScript } from "./hooks.js";
import type { Scratch } from "./scratch.js";
import { standIn } from "./stand-in.js";

/** Writes a transcript in the form that Claude Code does. */
export function claudeTranscript(
  scratch: Scratch,
  sessionId: string,
  relative = `.claude/projects/shop/${sessionId}.jsonl`,
) {
  scratch.write(relative, "");
  const path = scratch.path(relative);
  let [count, parentUuid] = [0, null as string | null];
  function row(type: string, content: unknown, fields: object = {}) {
    const uuid = `row-${++count}`;
    const line = {
      type,
      uuid,
      parentUuid,
      timestamp: new Date(),
      message: { id: `message-${count}`, content },
      ...fields,
    };
    appendFileSync(path, `${JSON.stringify(line)}\n`);
    parentUuid = uuid;
    return uuid;
  }
  return {
    path,
    row,
    append: (text: string) => appendFileSync(path, text),
    prompt: (text: string) => row("user", text),
    answer: (text: string) => row("assistant", [{ type: "text", text }]),
    /** Without an output, the call is left running. */
    call(name: string, input: object, output?: string, toolUseResult?: object) {
      const id = `call-${count}`;
      row("assistant", [{ type: "tool_use", id, name, input }]);
      const finish = (content: string) =>
        row("user", [{ type: "tool_result", tool_use_id: id, content }], { toolUseResult });
      if (output !== undefined) finish(output);
      return finish;
    },
    /** The next row follows this one. */
    rewindTo(uuid: string) {
      parentUuid = uuid;
    },
  };
}

/** A stand-in for Claude Code that fires its hooks and writes its transcript. */
export function talkingAgent(scratch: Scratch, { session_id = "5e551011-aaaa", cwd = "/projects/shop" } = {}) {
  installHookScript(scratch);
  const transcript = claudeTranscript(scratch, session_id);
  const agent = standIn(scratch, "claude", { session_id, cwd, transcript_path: transcript.path });
  let turns = 0;
  async function begin(prompt: string) {
    transcript.prompt(prompt);
    await agent.fire("UserPromptSubmit", { prompt, prompt_id: `turn-${++turns}` });
  }
  async function finish(answer: string) {
    const uuid = transcript.answer(answer);
    await agent.fire("Stop", { last_assistant_message: answer, prompt_id: `turn-${turns}` });
    return uuid;
  }
  return {
    ...agent,
    id: `claude:${session_id}`,
    transcript,
    begin,
    finish,
    async turn(prompt: string, answer: string, work?: () => unknown) {
      await begin(prompt);
      await work?.();
      return finish(answer);
    },
    /** Writes a file of the home, as its own Write tool would. */
    async write(relative: string, content: string) {
      const call = {
        tool_name: "Write",
        tool_input: { file_path: scratch.path(relative), content },
        tool_use_id: relative,
      };
      await agent.fire("PreToolUse", call);
      scratch.write(relative, content);
      await agent.fire("PostToolUse", call);
    },
  };
}
