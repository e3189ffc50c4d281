import * as z from "zod";
import { ProcessId } from "./event.js";
import { openEnum } from "./lenient.js";

/**
 * `now` needs a session at rest. `queue` waits for the running turn to end, and `steer` enters it. `reset` waits
 * until the rate limit on which the session has failed is reset.
 */
export const PromptTiming = z.enum(["now", "queue", "steer", "reset"]);
export type PromptTiming = z.infer<typeof PromptTiming>;

/** A prompt that fleet keeps until its agent has been seen to take it. */
export const QueuedPrompt = z.object({
  id: z.string(),
  /** The session's id and name. */
  session: z.string(),
  name: z.string(),
  text: z.string(),
  /** When it was queued. */
  at: z.number(),
  /** The agent has been handed it, so it can't be taken back. */
  isHandedOver: z.boolean(),
  /** Why it waits for the user's word. Null if it goes by itself. */
  held: z.string().nullable(),
  /** It doesn't go before this time. */
  notBefore: z.number().optional(),
});
export type QueuedPrompt = z.infer<typeof QueuedPrompt>;

/** What has become of a prompt. */
export const PromptReceipt = z.object({
  /**
   * `started` and `steered`: the agent's own prompt event was seen. `handed`: the agent takes it in at its next step.
   * `ran`: it was a slash command.
   */
  status: openEnum(["started", "steered", "handed", "queued", "ran"]),
  id: z.string(),
  /** The session that has it. One that had no id of its own gets it with its first prompt. */
  session: z.string(),
  /** Why the queue waits for the user's word. */
  held: z.string().nullable(),
});
export type PromptReceipt = z.infer<typeof PromptReceipt>;

/** `queue.json`: the prompts that wait, by session. */
export const QueueFile = z.looseObject({
  queues: z
    .array(
      z.object({
        session: z.string(),
        name: z.string(),
        /** A cleared session's queue goes to the next session of its process. */
        process: ProcessId.nullable(),
        /** A turn that went wrong before this time doesn't hold the queue. */
        releasedAt: z.number(),
        held: z.string().nullable(),
        /** Nothing goes before this time, at which a rate limit resets. */
        notBefore: z.number().optional(),
        prompts: z.array(
          z.object({
            id: z.string(),
            text: z.string(),
            from: z.enum(["dashboard", "command", "web"]),
            at: z.number(),
            /** Saved before it is sent, so that no later observer sends it again. */
            isHandedOver: z.boolean(),
          }),
        ),
      }),
    )
    .default([]),
});
export type QueueFile = z.infer<typeof QueueFile>;

/** `drafts.json`: what the user has typed in the dashboard. Both lists have the oldest first. */
export const DraftsFile = z.looseObject({
  drafts: z.array(z.object({ session: z.string(), text: z.string() })).default([]),
  sent: z.array(z.string()).default([]),
});
