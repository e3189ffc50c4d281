import { shellWord } from "@fleet/system";
import type { Launch } from "./plan.js";

export const MASK = "********";
const SECRET_NAME = /key|token(?!s)|secret|passw|credential|header|cookie|auth/i;

const withoutUrlSecrets = (text: string): string =>
  text.replace(/(?<=:\/\/)[^/\s]+(?=@)/g, MASK).replace(/(?<=:\/\/\S*[?&][\w-]+=)[^&\s"]+/g, MASK);

function maskedArgument(word: string, plainSettings: RegExp | undefined, before = ""): string {
  if (/^--[\w-]+$/.test(before) && SECRET_NAME.test(before) && !word.startsWith("-")) return MASK;
  const name = /^([\w.-]+)=/.exec(word)?.[1];
  return name && SECRET_NAME.test(name) && !plainSettings?.test(name) ? `${name}=${MASK}` : withoutUrlSecrets(word);
}

/** The launch as lines of shell, with secrets masked. Plan it with `MASK` as the `standInKey`. */
export function describeLaunch({ adapter, cwd, set, unset, program, args, files, privateFolder }: Launch): string[] {
  const masked = (name: string, value: string): string =>
    value && SECRET_NAME.test(name) ? MASK : withoutUrlSecrets(value);
  return [
    `cd ${shellWord(cwd)}`,
    ...(unset.length > 0 ? [`unset ${unset.join(" ")}`] : []),
    ...Object.entries(set).map(([name, value]) => `export ${name}=${shellWord(masked(name, value))}`),
    ...Object.keys(files).map((name) => `# ${privateFolder}/${name} holds the profile while the agent runs`),
    [program, ...args.map((word, index) => maskedArgument(word, adapter.launch?.plainSettings, args[index - 1]))]
      .map(shellWord)
      .join(" "),
  ];
}
