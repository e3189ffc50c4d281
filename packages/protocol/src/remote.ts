import * as z from "zod";
import { JournalEntry } from "./stored.js";

/** It becomes the first part of its sessions' ids. */
export const HostName = z.string().regex(/^\w[\w.-]{0,62}$/, "expected letters, digits, dots and hyphens");

/** `hosts.json`: the machines whose observers are merged into this one. */
export const HostsFile = z.looseObject({
  hosts: z
    .array(
      z.looseObject({
        name: HostName,
        /** What `ssh` is given, if not the name. */
        destination: z.string().min(1).optional(),
        /** How fleet is run there, as a shell reads it. */
        command: z.string().min(1).default("fleet"),
      }),
    )
    .default([]),
});
export type HostsFile = z.infer<typeof HostsFile>;
export type Host = HostsFile["hosts"][number];

const secret = z.string().regex(/^[\w-]{32,}$/, "expected at least 32 letters and digits");

/** `web.json`. */
export const WebFile = z.looseObject({
  enabled: z.boolean().default(false),
  host: z.string().default("127.0.0.1"),
  /** 0 until a free one has been found. */
  port: z.number().int().min(0).max(65_535).default(7337),
  /** Names, besides this machine's own, by which it is reached. */
  names: z.array(z.string()).default([]),
  /** The device token: reads and acts. */
  token: secret.optional(),
  /** The token that may only report events. */
  ingestSecret: secret.optional(),
});
export type WebFile = z.infer<typeof WebFile>;

/** The answer of `GET /api/agent/events`. */
export const EventPage = z.object({
  events: z.array(JournalEntry),
  /** The `since` of the next poll. */
  cursor: z.number(),
  /** Events were missed: read the sessions again. */
  lagged: z.boolean(),
});
export type EventPage = z.infer<typeof EventPage>;
