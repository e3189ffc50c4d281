import { setTimeout as pause } from "node:timers/promises";
import { tailJournal } from "@fleet/journal";
import type { JournalEntry } from "@fleet/protocol";
import { ANSWER_MS } from "@fleet/protocol/internal";
import type { FleetPaths } from "@fleet/system";
import { connectToObserver } from "./connection.js";

const LOOK_MS = 100;
/** A file's time may be coarser than the clock. */
const FILE_TIME_SLACK_MS = 2000;

/** Makes the observer collect its inbox, so that a caller who has just run a hook sees its event. */
async function letObserverCatchUp(paths: FleetPaths): Promise<void> {
  const connection = await connectToObserver(paths);
  await connection?.call("status", {}, ANSWER_MS).catch(() => undefined);
  connection?.close();
}

/** The journal's entries from a time on and, with `follow`, later ones too. One cursor reads both, missing none. */
export async function* readEvents(paths: FleetPaths, from: number, follow = false): AsyncGenerator<JournalEntry> {
  await letObserverCatchUp(paths);
  const news = tailJournal(paths, from - FILE_TIME_SLACK_MS);
  let hasBegun = false;
  for (; ; await pause(LOOK_MS)) {
    for (const entry of news()) {
      // Once begun it skips nothing, even if the clock has been set back.
      hasBegun ||= entry.at >= from;
      if (hasBegun) yield entry;
    }
    if (!follow) return;
  }
}
