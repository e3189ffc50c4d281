import type { Adapter } from "@fleet/adapters";
import { type FleetPaths, NotYetKnown, type ProcessInspector } from "@fleet/system";
import { abridge } from "../intake/abridge.js";
import type { Report } from "../intake/complete.js";
import { createIntake, type Intake } from "../intake/index.js";
import { type InboxFile, listInbox, readInboxFile, type SkipCause } from "./files.js";
import { CANONICAL } from "./format.js";

export type InboxItem = { file: InboxFile } & (
  | { reports: Report[] }
  | { skipped: SkipCause }
  | { left: "incomplete" | "foreign"; tool?: string }
);

function readItem(file: InboxFile, intake: Intake, takesCanonical: boolean): InboxItem {
  const content = readInboxFile(file);
  if (content.status === "incomplete") return { file, left: "incomplete" };
  if (content.status === "skipped") return { file, skipped: content.cause };
  if (content.header.tool === CANONICAL && !takesCanonical) return { file, left: "foreign" };
  let reports: ReturnType<Intake["fromHook"]>;
  try {
    reports = intake.fromHook(content.header, content.payload, Math.floor(file.writtenAt));
  } catch (error) {
    if (error instanceof NotYetKnown) throw error;
    // An adapter that throws on one input must not block the inbox for good. The input is counted.
    return { file, skipped: "unusable" };
  }
  if (reports === "foreign") return { file, left: reports, tool: content.header.tool };
  if (typeof reports === "string") return { file, skipped: reports };
  // The last event gets the file's own id, so finding that id in the journal shows that all of them are there.
  const idAt = (index: number): string => (index === reports.length - 1 ? file.id : `${file.id}#${index}`);
  return { file, reports: reports.map((report, index) => abridge({ ...report, id: idAt(index) })) };
}

/** What the inbox holds, oldest first. It changes nothing. */
export function* readInbox(
  paths: FleetPaths,
  adapters: readonly Adapter[],
  takesCanonical = true,
  files: readonly InboxFile[] = listInbox(paths),
  processes?: ProcessInspector,
): Generator<InboxItem> {
  const intake = createIntake(adapters, processes);
  for (const file of files) yield readItem(file, intake, takesCanonical);
}
