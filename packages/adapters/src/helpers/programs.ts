const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The arguments of a process that runs the program `name`, directly or through Node. Otherwise undefined. */
export function argumentsOf(name: string, argv: readonly string[]): readonly string[] | undefined {
  const at = baseName(argv[0] ?? "") === "node" ? argv.findIndex((word, i) => i > 0 && !word.startsWith("-")) : 0;
  const program = baseName(argv[at] ?? "").replace(/\.(exe|[cm]?js)$/, "");
  // fleet's own hook clients are named after their agents.
  return program === name && !argv[at]?.includes("/hooks/clients/") ? argv.slice(at + 1) : undefined;
}

/** For an agent whose npm command only starts the real program, and would otherwise count as a second agent. */
export const nativeArgumentsOf = (name: string, argv: readonly string[]): readonly string[] | undefined =>
  argumentsOf(name, argv.slice(0, 1)) && argv.slice(1);
