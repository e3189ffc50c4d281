import * as z from "zod";
import sessions from "./recordings/sessions.json" with { type: "json" };

const Fields = z.record(z.string(), z.unknown());

/** One session of a real agent, as tests/real/demo/record.ts writes it. `$HOME` stands for the home folder. */
const Recording = z.object({
  tool: z.string(),
  /** The user has seen how its turn ended. */
  seen: z.boolean().default(false),
  /** What fleet reads beside the hooks, by its path in the home folder. */
  files: z.record(z.string(), z.string()),
  /** Of those, what the checkout's commit has, for a session whose changes are shown. */
  committed: z.object({ folder: z.string(), files: z.record(z.string(), z.string()) }).optional(),
  /** The rows of its transcripts: milliseconds from the demo's start, the file, and the row without its time. */
  rows: z.array(z.tuple([z.number(), z.string(), Fields])),
  /** The fields that are the same in every hook's input. */
  shared: Fields,
  /** Milliseconds from the demo's start, the agent's name for the event, and the rest of the input. */
  hooks: z.array(z.tuple([z.number(), z.string(), Fields])),
});
export type Recording = z.infer<typeof Recording>;

export const recordings: Recording[] = z.array(Recording).parse(sessions);
