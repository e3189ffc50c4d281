/** Where to find an agent's files: a home folder, and the variables that may move the agent's own folder. */
export interface Place {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
}
