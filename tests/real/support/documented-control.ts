import { readFileSync } from "node:fs";
import { DRIVERS, type Driver } from "./drivers/index.js";

const COMMANDS = { "codex-daemon": "codex", codex: "codex --no-daemon" };
const COLUMNS = { prompt: "Reply, queue", steer: "Steer", interrupt: "Interrupt", command: "Slash command" };

/** An agent's row in docs/reference/agents.md, which is what is tested, so that the two can't differ. */
function documentedControl({ name }: Driver) {
  const page = readFileSync(new URL("../../../docs/reference/agents.md", import.meta.url), "utf8");
  const [table] = page.match(/^\| Started as .*(\n\|.*)+/m);
  const [header, , ...rows] = table.split("\n").map((row) => row.split("|").map((cell) => cell.trim()));
  const row = rows.find((cells) => cells[1] === `\`${COMMANDS[name] ?? name}\``);
  return Object.fromEntries(Object.entries(COLUMNS).map(([action, title]) => [action, row[header.indexOf(title)]]));
}

/** The actions that the docs promise in such places, for a session at rest or at work. */
export function promisedActions(driver: Driver, places: string[], state: "at rest" | "at work") {
  const row = documentedControl(driver);
  const offered = (action: string) => places.includes(row[action === "queue" ? "prompt" : action]);
  return (state === "at rest" ? ["prompt", "command"] : ["queue", "steer", "interrupt"]).filter(offered);
}

export const WITH_CHANNEL = DRIVERS.filter((driver) => documentedControl(driver).prompt === "Anywhere");
