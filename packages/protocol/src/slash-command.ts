/** Whether an agent would take this text as a slash command. A path such as `/tmp/x` is none. */
export const isSlashCommand = (text: string): boolean => /^\s*\/[\w:-]+(\s|$)/.test(text);

/** Without what the user can't see, by which a command could pass for a prompt. */
export const visiblePart = (text: string): string => text.replace(/\p{DI}/gu, "").trim();

/** The first character of a text that an agent would take as a command, and not as a prompt. */
export const commandSign = (text: string): string | undefined => /^[/!]/.exec(visiblePart(text))?.[0];
