/** The arguments before `--`. What follows it is text, whatever it looks like. */
export const optionsIn = (args: readonly string[]): readonly string[] =>
  args.includes("--") ? args.slice(0, args.indexOf("--")) : args;

export const hasFlag = (args: readonly string[], ...names: string[]): boolean =>
  optionsIn(args).some((word) => names.some((name) => word === name || word.startsWith(`${name}=`)));

/** Splits the arguments into the values of one option, as `NAME VALUE` or `NAME=VALUE`, and all the rest. */
export function takeOption(args: readonly string[], ...names: string[]): { values: string[]; rest: string[] } {
  const options = [...optionsIn(args)];
  const text = args.slice(options.length);
  const values: string[] = [];
  const rest: string[] = [];
  for (let word = options.shift(); word !== undefined; word = options.shift()) {
    if (!hasFlag([word], ...names)) rest.push(word);
    else if (word.includes("=")) values.push(word.slice(word.indexOf("=") + 1));
    else if (options.length > 0) values.push(...options.splice(0, 1));
    else rest.push(word);
  }
  return { values, rest: [...rest, ...text] };
}

/** An option whose value may look like anything. After `=`, some parsers would drop the quotes around it. */
export const withText = (option: string, text: string): string[] =>
  /^["']/.test(text) ? [option, text] : [`${option}=${text}`];

/** Adds options after any subcommand, and before `--`. */
export const withOptions = (args: readonly string[], added: readonly string[]): string[] =>
  args.toSpliced(optionsIn(args).length, 0, ...added);
