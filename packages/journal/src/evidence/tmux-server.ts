/** The pid of the tmux server that an agent ran in. A terminal that was started in a pane only inherits the variable. */
export const tmuxServerOf = ({ TMUX, TERM_PROGRAM = "tmux" }: Record<string, string>): number | undefined =>
  (TERM_PROGRAM === "tmux" && Number(TMUX?.split(",").at(-2))) || undefined;
