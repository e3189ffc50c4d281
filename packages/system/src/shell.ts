export const shellQuote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** Quoted only if it has to be, for a command that people read. */
export const shellWord = (word: string): string => (/^[\w./=:,@%+-]+$/.test(word) ? word : shellQuote(word));
