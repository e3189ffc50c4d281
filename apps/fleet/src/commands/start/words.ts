import { type ParseArgsConfig, parseArgs } from "node:util";
import { FleetError } from "@fleet/protocol";
import { messageOf } from "@fleet/protocol/internal";
import { wrongUsage } from "../../shared/options.js";
import { NEW_OPTIONS, RESUME_OPTIONS } from "./options.js";
import { resumeSession, startNewTask } from "./run.js";

/** No option has a space in its name, so a word such as "- a list" is a prompt. */
const isDashedText = (word: string): boolean => /^-[^=]*\s/.test(word);

function parsed<Options extends ParseArgsConfig["options"]>(words: string[], options: Options) {
  const args = [...words.filter((word) => !isDashedText(word)), "--", ...words.filter(isDashedText)];
  try {
    return parseArgs({ args, options, allowPositionals: true, strict: true });
  } catch (error) {
    const hint = "An option for the agent goes after --. Add --help to see fleet's own.";
    throw new FleetError(`${messageOf(error).split(/\.\s/)[0]}.`, { hint, exitCode: 2 });
  }
}

/** Takes the words of `fleet new` or `fleet resume`. */
export function startFromWords([command, ...all]: string[]): Promise<void> {
  const end = all.includes("--") ? all.indexOf("--") : all.length;
  const [words, args] = [all.slice(0, end), all.slice(end + 1)];
  if (command === "resume") {
    const { values, positionals } = parsed(words, RESUME_OPTIONS);
    const [selector, more] = positionals;
    if (selector === undefined || more !== undefined) throw wrongUsage("Name one session. `fleet history` lists them.");
    return resumeSession(selector, { ...values, args }, values);
  }
  const { values, positionals } = parsed(words, NEW_OPTIONS);
  const isPromptAlone = positionals.length === 1 && /\s/.test(positionals[0] ?? "");
  const [agent, prompt, more] = isPromptAlone ? [undefined, ...positionals] : positionals;
  if (more !== undefined) throw wrongUsage("Put the prompt in quotes, so that it is one argument.");
  return startNewTask({ ...values, agent, prompt, args, cwd: values.cwd ?? "." }, values);
}
