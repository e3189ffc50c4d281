import type { SessionRecord } from "@fleet/state";

const endOf = (record: SessionRecord | undefined): number | null | undefined => record?.turns.at(-1)?.endedAt;

/** Whether this change has ended a turn, or has corrected its end. */
export const hasTurnEnded = (after: SessionRecord, before: SessionRecord | undefined): boolean =>
  typeof endOf(after) === "number" && (endOf(after) !== endOf(before) || after.turnCount !== before?.turnCount);
