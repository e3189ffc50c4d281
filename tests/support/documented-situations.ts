import { readFileSync } from "node:fs";

const words = (cell: string) => cell.split(", ");

/** The table of situations in docs/reference/states.md, with a row for each agent. It is what is tested, so the two can't differ. */
export function documentedSituations() {
  const page = readFileSync(new URL("../../docs/reference/states.md", import.meta.url), "utf8");
  const [table] = page.match(/^\| Situation .*(\n\|.*)+/m);
  const rows = table
    .split("\n")
    .slice(2)
    .map((row) => row.split("|").map((cell) => cell.trim()));
  return rows.flatMap(([, title, agents, cells, alerts]) =>
    words(agents).map((agent) => ({
      title,
      agent: agent.replace(" (tmux)", ""),
      needsTmux: agent.endsWith(" (tmux)"),
      cells: words(cells),
      alerts: words(alerts),
    })),
  );
}

export const recordingOf = ({ title, agent }: { title: string; agent: string }) =>
  new URL(
    `../recordings/situations/${title.toLowerCase().replace(/\W+/g, " ").trim().replaceAll(" ", "-")}.${agent}.jsonl`,
    import.meta.url,
  );
