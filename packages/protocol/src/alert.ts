import * as z from "zod";
import { added, openEnum } from "./lenient.js";
import { Reason } from "./session.js";

/** What every channel is given, and what `alerts.command` reads on stdin. */
export const Alert = z.object({
  kind: openEnum(["need", "reminder", "limit", "test"]),
  /** Why the session waits or failed, or `done`. */
  reason: Reason,
  /** One printable line each, ready to show. */
  title: z.string(),
  body: z.string(),
  /** The command, question, last message or error alone, as one printable line. */
  text: z.string().nullable(),
  /** The session's id, which `fleet jump` takes. Null in a test. */
  session: z.string().nullable(),
  tool: z.string().nullable(),
  project: z.string(),
  branch: z.string().nullable(),
  cwd: z.string().nullable(),
  /** Only in a push, with `push.page` set: the session's screen on the page. It never has a token. */
  url: added(z.string()),
  /** Whether the user wants a sound. */
  sound: z.boolean(),
  /** When it was raised, in Unix milliseconds. */
  at: z.number(),
});
export type Alert = z.infer<typeof Alert>;

/** What became of an alert on one channel. `skipped` is no fault: the channel is off, or has nowhere to show it. */
export const Delivery = z.object({
  channel: z.string(),
  outcome: openEnum(["sent", "skipped", "failed"]),
  detail: z.string().nullable(),
});
export type Delivery = z.infer<typeof Delivery>;
