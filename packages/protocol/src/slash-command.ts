/** Whether an agent would take this text as a slash command. A path such as `/tmp/x` is none. */
export const isSlashCommand = (text: string): boolean => /^\s*\/[\w:-]+(\s|$)/.test(text);
