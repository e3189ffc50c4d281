import { type Connection, selectSession } from "@fleet/observer-core/client";
import { duration, plural } from "@fleet/presentation";
import { FleetError, oneLine, type QueuedPrompt } from "@fleet/protocol";
import { ACT_DEADLINE_MS } from "@fleet/protocol/internal";
import { columns, dim, span } from "@fleet/tui/internal/text";
import { checkEnabled, withObserver } from "../../shared/control.js";
import { printNotes } from "../../shared/notes.js";
import { printJson, printLines } from "../../shared/output.js";

interface QueueOptions {
  session?: string;
  remove?: string;
  clear?: boolean;
  resume?: boolean;
  json?: boolean;
}

/** A queue outlives its session's row, and is then selected by the name or id that the list shows. */
async function promptsOf(connection: Connection, selector: string | undefined): Promise<QueuedPrompt[]> {
  const [prompts, sessions] = await Promise.all([connection.call("queue", {}), connection.call("list", {})]);
  if (selector === undefined) return prompts;
  const unlisted = prompts.filter(
    ({ session, name }) =>
      [session, name].includes(selector) && !sessions.some(({ id, name }) => id === session || name === selector),
  );
  if (unlisted.length > 0) return unlisted;
  const { id } = selectSession(sessions, selector);
  return prompts.filter(({ session }) => session === id);
}

function printQueue(prompts: readonly QueuedPrompt[]): void {
  const rows = prompts.map(({ id, name, at, text, isHandedOver }) => [
    [span(id)],
    [span(name)],
    [span(duration(Date.now() - at))],
    [...(isHandedOver ? [dim("(with the agent) ")] : []), span(oneLine(text))],
  ]);
  const titles = ["ID", "SESSION", "FOR", "PROMPT"].map((title) => [dim(title)]);
  if (rows.length > 0) printLines(columns([titles, ...rows], process.stdout.columns || undefined));
  else console.error("No prompt is queued.");
  const held = prompts.flatMap(({ name, held }) =>
    held ? `The queue of ${name} waits for --resume or --clear. ${held}` : [],
  );
  printNotes([...new Set(held)]);
}

async function removePrompts(connection: Connection, prompts: QueuedPrompt[], id: string | undefined): Promise<void> {
  const meant = prompts.filter((prompt) => prompt.id === (id ?? prompt.id));
  if (id !== undefined && meant.length === 0)
    throw new FleetError(`No prompt ${id} is queued.`, { hint: "`fleet queue` lists them.", exitCode: 3 });
  let count = 0;
  for (const session of new Set(meant.map((prompt) => prompt.session)))
    count += await connection.call("unqueue", { session, prompt: id, from: "command" });
  const rest = count < meant.length ? " The agent has the rest already." : "";
  console.error(`Removed ${plural(count, "prompt")}.${rest}`);
}

async function resumeQueues(connection: Connection, prompts: QueuedPrompt[]): Promise<void> {
  const held = new Map(prompts.flatMap(({ session, name, held }) => (held ? [[session, name] as const] : [])));
  if (held.size === 0) console.error("No queue waits for you.");
  for (const [session, name] of held) {
    await connection.call("resume", { session, from: "command" }, ACT_DEADLINE_MS);
    console.error(`The queue of ${name} goes on.`);
  }
}

export async function manageQueue({ session, remove, clear, resume, json }: QueueOptions): Promise<void> {
  const removes = clear || remove !== undefined;
  if (removes || resume) checkEnabled();
  await withObserver(async (connection) => {
    const prompts = await promptsOf(connection, session);
    if (removes) await removePrompts(connection, prompts, remove);
    if (resume) await resumeQueues(connection, prompts);
    if (json) printJson(await promptsOf(connection, session));
    else if (!removes && !resume) printQueue(prompts);
  });
}
